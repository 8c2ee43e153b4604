function main() {
  const kept: unknown[] = [];
  for (let i = 0; ; i++) kept.push(new URL("https://example.test/" + "p".repeat(2000) + "?q=" + i));
}
