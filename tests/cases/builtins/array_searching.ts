function show(label: string, work: () => unknown): void {
  try {
    console.log(label, work());
  } catch (e) {
    console.log(label, "throws", String(e));
  }
}

function main() {
  const object = {};
  const list: unknown[] = [];
  const long = "x".repeat(300);
  const items: unknown[] = [true, false, {}, [], "1", 1, -0, NaN, null, undefined, object, list, 5n, main, long, 1, true];
  for (const value of [1, 0, true, false, NaN, null, undefined, object, list, {}, 5n, 6n, main, "1", "", "x".repeat(300)]) {
    console.log(items.indexOf(value), items.lastIndexOf(value), items.includes(value));
  }
  const many = Array.from({ length: 500 }, (_, i) => i % 250);
  console.log(many.lastIndexOf(0), many.lastIndexOf(3, 252), many.lastIndexOf(-1), [].lastIndexOf(0 as never));
  show("find", () => [[1, 4, 6].find((n) => n > 3), [1].find((n) => n > 3), [1, 4, 6].findLast((n) => n < 5)]);
  show("findIndex", () => [[1, 4].findIndex((n, i) => n * i), [1].findIndex(() => ""), [4, 4, 1].findLastIndex((n, i, all) => n > all.length)]);
  show("empty", () => [[].some(() => true), [].every(() => false), [].findLastIndex(() => true), [].pop(), [].shift()]);
  show("truthiness", () => [0, NaN, "", "0", [], {}, null, 0n, -1].filter((value) => value));
  show("every", () => [[[], {}].every((value) => value), [1, NaN].every((value) => value)]);
}
