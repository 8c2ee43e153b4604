function main() {
  const table: Record<string, number> = {};
  for (let i = 0; i < 3; i++) table["€".repeat(4_000_000) + i] = i;
  while (true) Object.keys(table);
}
