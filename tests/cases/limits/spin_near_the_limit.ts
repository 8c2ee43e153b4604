function main() {
  const kept = Array.from({ length: 400_000 }, () => []);
  while (true) "x".repeat(1_000_000);
}
