function main() {
  const set = new Set([1, 2]);
  const open = Array.from({ length: 20_000 }, () => set.values());
  for (const items of open) items.next();
  while (true) for (const n of set) break;
}
