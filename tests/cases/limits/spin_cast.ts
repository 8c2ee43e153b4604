function main() {
  const items: unknown = new Array(100_000).fill("a");
  while (true) items as string[];
}
