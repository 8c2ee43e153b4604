class DefaultMap<K, V> extends Map<K, V> {
  constructor(private make: (key: K) => V) { super(); }
  get(key: K): V {
    if (!this.has(key)) this.set(key, this.make(key));
    return super.get(key)!;
  }
}
class Counter<T> extends Map<T, number> {
  add(item: T, n = 1) { return this.set(item, (this.get(item) ?? 0) + n); }
  mostCommon(n: number) { return [...this].sort((a, b) => b[1] - a[1]).slice(0, n); }
}
function main() {
  const index = new DefaultMap<string, number[]>(() => []);
  const letters = new Counter<string>();
  "the cat and the hat".split(" ").forEach((w, i) => {
    index.get(w).push(i);
    for (const c of w) letters.add(c);
  });
  console.log(letters);
  console.log(index);
  return { index: Object.fromEntries(index), top: letters.mostCommon(2), size: index.size };
}
