function main() {
  return "\ud800".repeat(8_000_000);
}
