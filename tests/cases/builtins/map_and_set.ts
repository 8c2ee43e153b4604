function show(label: string, work: () => unknown): void {
  try {
    console.log(label, work());
  } catch (e) {
    console.log(label, "throws", String(e));
  }
}

function main() {
  const object = {};
  const keys: unknown[] = [1, true, "1", 0, -0, false, NaN, NaN, null, undefined, object, object, {}, [], 1n, 1n];
  const map = new Map(keys.map((key, i) => [key, i]));
  show("keys", () => [map, new Set(keys), keys.map((key) => map.get(key)).join()]);
  show("delete", () => [map.delete(NaN), map.delete(NaN), map.has(true), map.has({}), map.size, map.clear(), map.size]);
  show("construct", () => [new Map(null), new Map(new Map([[1, 2]])), new Set("aba😀"), new Set(["b", "a", "b"]), new Set(new Map([[1, 2]]).values())]);
  show("bad entry", () => new Map([1] as any));
  show("large", () => new Set(Array.from({ length: 2000 }, (_, i) => (i < 1500 ? `k${i % 700}` : i % 3))).size);
  show("live", () => {
    const seen: unknown[] = [];
    const live = new Map([["a", 1], ["b", 2], ["c", 3]]);
    live.forEach((value, key, whole) => {
      seen.push(key, value);
      if (key === "a" && value === 1) whole.set("d", 4).set("c", 30).delete("b");
      if (key === "c") whole.delete("a") && whole.set("a", 5);
    });
    new Set([7]).forEach((value, again) => seen.push(value + again));
    return seen.join();
  });
  show("eviction", () => {
    const cache = new Map<unknown, number>();
    const walker = cache.values();
    for (let i = 0; i < 3000; i++) {
      cache.set(i % 3 ? i : [i], i);
      if (cache.size > 4) cache.delete(cache.keys().next().value);
      if (i % 500 === 0) walker.next();
    }
    return [cache, [...walker]];
  });
  show("iterators", () => [[...new Set([1]).entries()], [...new Set([2]).keys()], [...new Map([[1, 2]]).entries()], new Map([[1, 2]]).keys().next().value]);
  show("groupBy", () => Map.groupBy([1, 2, 3], (n) => n % 2 === 1));
  const sets = [new Set([1, 2, 3]), new Set([3, 1]), new Set([9, 3, 2, 1]), new Set<number>(), new Map([[2, "x"]])];
  for (const other of sets) {
    const one = new Set([1, 2, 3]);
    console.log(one.union(other), one.intersection(other), one.difference(other), one.symmetricDifference(other), one.isSubsetOf(other), one.isSupersetOf(other), one.isDisjointFrom(other));
  }
  class Counter extends Map<string, number> {
    bump(key: string) {
      return this.set(key, (this.get(key) ?? 0) + 1);
    }
  }
  show("subclass", () => new Counter([["a", 1]]).bump("a").bump("b"));
}
