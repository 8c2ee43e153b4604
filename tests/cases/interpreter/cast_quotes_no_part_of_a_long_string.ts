function main() {
  const key: unknown = "k".repeat(80);
  return key as number;
}
