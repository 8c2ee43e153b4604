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
  const fresh = () => [1, 2, 3, 2];
  table("slice", (a, b) => fresh().slice(a, b).join(""));
  table("fill", (a, b) => fresh().fill(0, a, b).join(""));
  table("copyWithin", (a, b) => fresh().copyWithin(a, b).join(""));
  table("copyWithin from", (a, b) => fresh().copyWithin(1, a, b).join(""));
  table("toSpliced", (a, b) => fresh().toSpliced(a, b, 7).join(""));
  table("splice", (a, b) => {
    const items = fresh();
    return `${items.splice(a, b, 8, 9).join("")}|${items.join("")}`;
  });
  row("splice to the end", (a) => fresh().splice(a));
  row("at", (a) => fresh().at(a));
  row("with", (a) => fresh().with(a, 0).join(""));
  row("indexOf", (a) => fresh().indexOf(2, a));
  row("lastIndexOf", (a) => fresh().lastIndexOf(2, a));
  row("includes", (a) => fresh().includes(3, a));
  row("flat", (a) => [1, [2, [3, [4, [5]]]]].flat(a));
  row("from", (a) => Array.from({ length: Math.min(a, 9) }).length);
  row("new", (a) => new Array(a).length);
}
