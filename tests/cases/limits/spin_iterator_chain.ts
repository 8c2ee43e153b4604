function main() {
  let items = new Array(100_000).fill(0).values();
  for (let i = 0; i < 200; i++) items = items.map((n) => n);
  return items.toArray().length;
}
