function main() {
  const text = "[" + "{},".repeat(5000) + "{}]";
  const kept: unknown[] = [];
  while (true) kept.push(JSON.parse(text));
}
