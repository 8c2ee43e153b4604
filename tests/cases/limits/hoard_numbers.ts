function main() {
  const kept: unknown[] = [];
  for (let i = 0; ; i++) kept.push(i + 0.5);
}
