function main() {
  const table: Record<string, number> = {};
  for (let i = 0; i < 100_000; i++) table["k" + i] = i;
  for (let i = 1; i < 100_000; i++) delete table["k" + (i - 1)];
  while (true) Object.keys(table);
}
