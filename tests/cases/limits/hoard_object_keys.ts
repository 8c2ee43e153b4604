function main() {
  const table: Record<string, number> = {};
  for (let i = 0; ; i++) table["k" + i] = i + 1;
}
