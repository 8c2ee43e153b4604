function main() {
  const text = "a".repeat(20_000_000);
  const needle = "a".repeat(2000) + "b" + "a".repeat(2000);
  while (true) text.includes(needle);
}
