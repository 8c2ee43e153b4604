function main() {
  const cache = new Map<number, number>();
  for (let i = 0; i < 30_000; i++) {
    cache.set(i, i);
    if (cache.size > 5000) cache.delete(cache.keys().next().value!);
  }
  return cache.size;
}
