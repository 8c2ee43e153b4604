function main() {
  throw new Error("\ud800".repeat(10_000_000));
}
