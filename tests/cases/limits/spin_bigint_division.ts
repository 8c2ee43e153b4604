function main() {
  const big = (1n << 1_000_000n) - 1n;
  const half = (1n << 500_000n) - 3n;
  while (true) big / half;
}
