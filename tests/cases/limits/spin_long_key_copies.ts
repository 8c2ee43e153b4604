function main() {
  const one = { ["x".repeat(15_000_000)]: 1 };
  const other = { ["x".repeat(15_000_000)]: 2 };
  while (true) ({ ...one, ...other });
}
