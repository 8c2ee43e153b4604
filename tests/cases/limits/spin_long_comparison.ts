function main() {
  const one = "€".repeat(5_000_000);
  const other = "€".repeat(5_000_000);
  while (true) one < other;
}
