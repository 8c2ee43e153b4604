function show(label: string, work: () => unknown): void {
  try {
    console.log(label, work());
  } catch (e) {
    console.log(label, "throws", String(e));
  }
}

function failure(work: () => unknown): unknown {
  try {
    return work();
  } catch (e) {
    return (e as Error).name;
  }
}

class Money {
  constructor(public cents: number) {}
  toJSON(key: string) { return `${key}:${this.cents}`; }
}

function main() {
  const mixed = { b: [1.5, -0, NaN, 1e21, 1e-7, undefined, main, null, true], 2: {}, 1: [], u: undefined, f: main, get g() { return [{ x: false }]; } };
  for (const space of [undefined, 2, 0, -1, 99, "\t", "", "abcdefghijklm"]) console.log(JSON.stringify({ a: [1, {}], b: { u: undefined } }, null, space));
  show("mixed", () => JSON.stringify(mixed));
  show("tops", () => [undefined, main, null, "a", NaN, 1, false].map((value) => JSON.stringify(value)));
  show("escapes", () => JSON.stringify({ '"\n\ud800': ["\"\\/\b\f\n\r\t\0\x1f\x7f", "é😀\u2028", "\ude00\ud83d"] }));
  show("long text", () => JSON.stringify({ ["\n".repeat(300)]: "a😀\"".repeat(40000) + "\ud800" }).length);
  show("many", () => JSON.stringify(Array.from({ length: 3000 }, (_, i) => (i % 2 ? i : { i }))).length);
  show("built-ins", () => JSON.stringify([new Map([[1, 2]]), new Set([1]), /a/, new Uint8Array([1, 2]), new Date(0), new Error("x"), "a".match(/a/)]));
  show("toJSON", () => JSON.stringify({ a: new Money(1), b: [new Money(2), { toJSON: () => undefined }], c: { toJSON: 1 } }) + JSON.stringify(new Money(3)));
  show("keys", () => JSON.stringify({ a: 1, b: { a: 2, c: 3 }, 1: [{ c: 4 }] }, ["b", "a", 1, "a", "z"]));
  show("replacer", () => {
    const seen: string[] = [];
    const text = JSON.stringify({ a: [1, 2n], b: "drop", m: new Money(1), s: new Set([1]) }, function (key, value) {
      seen.push(`${key}:${Object.keys(this).length}`);
      if (value instanceof Set) return [...value];
      return typeof value === "bigint" ? `${value}` : value === "drop" ? undefined : value;
    });
    return [text, seen.join(" ")];
  });
  show("bigint", () => JSON.stringify({ n: 1n }));
  const shared = { n: 1 };
  const circular: any = { list: [shared, shared] };
  show("shared", () => JSON.stringify(circular));
  circular.list.push(circular);
  show("circular", () => failure(() => JSON.stringify(circular)));
}
