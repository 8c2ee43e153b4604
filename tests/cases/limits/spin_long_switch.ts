function main() {
  const one = "x".repeat(10_000_000);
  const other = "x".repeat(10_000_000);
  while (true) {
    switch (one) {
      case other:
    }
  }
}
