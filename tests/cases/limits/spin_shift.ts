function main() {
  const items = new Array(1_000_000).fill(0);
  while (true) items.unshift(items.shift());
}
