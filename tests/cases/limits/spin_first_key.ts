function main() {
  const set = new Set<number>();
  for (let i = 0; i < 150_000; i++) set.add(i);
  for (let i = 1; i < 150_000; i++) set.delete(i - 1);
  while (true) for (const n of set) break;
}
