function main() {
  const big = (1n << 1_000_000n) - 1n;
  while (true) String(big);
}
