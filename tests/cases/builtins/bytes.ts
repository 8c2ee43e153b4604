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

const positions = [undefined, NaN, -Infinity, -9, -2, -0.5, 0, 1.9, 3, 9, Infinity] as number[];

function table(label: string, work: (a: number, b: number) => unknown): void {
  for (const a of positions) {
    console.log(`${label} ${a}:`, JSON.stringify(positions.map((b) => work(a, b))));
  }
}

function row(label: string, work: (a: number) => unknown): void {
  console.log(label, JSON.stringify(positions.map((a) => failure(() => work(a)))));
}

function main() {
  const fresh = () => new Uint8Array([1, 2, 3, 2]);
  table("slice", (a, b) => `${fresh().slice(a, b).join("")}|${fresh().subarray(a, b).join("")}`);
  table("fill", (a, b) => fresh().fill(256, a, b).join(""));
  table("copyWithin", (a, b) => fresh().copyWithin(a, b).join(""));
  row("at", (a) => fresh().at(a));
  row("with", (a) => fresh().with(a, -1).join());
  row("searching", (a) => [fresh().indexOf(2, a), fresh().lastIndexOf(2, a), fresh().includes(3, a), fresh().indexOf(a)].join());
  row("new", (a) => new Uint8Array(a).length);
  row("set", (a) => {
    const bytes = fresh();
    bytes.set([8, 9], a);
    return bytes.join("");
  });
  show("wrapping", () => [Uint8Array.of(-1, 256.9, NaN, 1e10, 255.5), Uint8Array.from("12", (text, i) => Number(text) + i), new Uint8Array(new Set([4])), new Uint8Array({ length: 1, 0: 7 })]);
  show("views", () => {
    const bytes = Uint8Array.of(5, 4, 3, 2, 1, 0);
    const copy = new Uint8Array(bytes);
    bytes.subarray(1, 4).sort();
    bytes.subarray(3).subarray(1).reverse();
    bytes.set(bytes.subarray(0, 3), 1);
    return [bytes, copy.byteLength, `${copy}`];
  });
  show("callbacks", () => [fresh().map((n, i) => n * 100 + i), fresh().filter((n) => n > 1), fresh().reduce((a, b) => a + b), fresh().reduceRight((a, b) => a + b, ""), fresh().findLastIndex((n) => n === 2), fresh().find((n) => n > 5), fresh().every((n, _, all) => n < all.length)]);
  show("order", () => [Uint8Array.of(10, 9, 200).toSorted(), fresh().sort((a, b) => b - a), fresh().toReversed(), [...fresh().entries()][1], [...fresh().keys()]]);
  show("large", () => {
    const bytes = new Uint8Array(10000).fill(1, 4000, 9000);
    return [bytes.indexOf(1), bytes.lastIndexOf(1), bytes.indexOf(0, 4000), bytes.toSorted().indexOf(1)];
  });
}
