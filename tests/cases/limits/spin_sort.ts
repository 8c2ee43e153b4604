function main() {
  const items = Array.from({ length: 100_000 }, (_, i) => (i * 7919) % 100_003);
  while (true) items.toSorted((a, b) => a - b);
}
