function show(label: string, work: () => unknown): void {
  try {
    console.log(label, work());
  } catch (e) {
    console.log(label, "throws", String(e));
  }
}

function rows(count: number) {
  let seed = 7;
  return Array.from({ length: count }, (_, id) => {
    seed = (seed * 75 + 74) % 65537;
    return { id, score: seed % 5, name: ["b", "A", "é", "a", "B"][seed % 7 % 5], tags: "x".repeat(seed % 3) };
  });
}

function digest(sorted: { id: number }[]): number {
  return sorted.reduce((hash, { id }) => (hash * 31 + id) % 1000003, 0);
}

function main() {
  show("as text", () => [10, 9, undefined, 1, null, "a", true, [2], -1, "😀", "\uffff"].sort());
  show("undefined last", () => [2, undefined, 1].toSorted((a, b) => a! - b!));
  show("NaN", () => [3, NaN, 1, Infinity, 2, Infinity].sort((a, b) => a - b));
  show("text as numbers", () => (["10", "9", true] as any[]).sort((a, b) => a - b));
  show("boolean comparator", () => [3, 1, 2].sort((a, b) => (a > b) as any));
  show("pairs", () => Object.entries({ a: 1, b: 3, c: 1 }).sort((x, y) => y[1] - x[1] || y[0].localeCompare(x[0])));
  show("calls", () => {
    const calls: string[] = [];
    [4, 3, 5, 1, 2].sort((a, b) => (calls.push(`${a}${b}`), a - b));
    return calls.join(" ");
  });
  show("throwing", () => {
    const items = [2, 1];
    try {
      items.sort(() => { throw new Error("no"); });
    } catch {}
    return items;
  });
  for (const count of [0, 1, 2, 33, 64, 65, 127, 700]) {
    console.log(
      count,
      digest(rows(count).sort((a, b) => a.score - b.score)),
      digest(rows(count).sort((a, b) => b.score - a.score || a.name.localeCompare(b.name))),
      digest(rows(count).sort((a, b) => b.tags.length - a.tags.length)),
      digest(rows(count).sort((a, b) => (a.score > b.score ? 1 : -1))),
      digest(rows(count).sort((a, b) => (a.name < b.name ? -1 : 1))),
      digest(rows(count).sort((a, b) => (a.id < b.id ? 1 : -1))),
    );
  }
}
