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

function main() {
  const numbers = () => [1, 2, 3, 4].values();
  show("chain", () => numbers().drop(1).map((n, i) => n * 10 + i).filter((_, i) => i !== 1).toArray());
  show("flatMap", () => [...numbers().take(2).flatMap((n) => new Set([n, -n]))]);
  show("consumers", () => [numbers().reduce((a, b, i) => a + b * i), numbers().reduce((a, b) => a + b, ""), numbers().some((n) => n > 3), numbers().every((n) => n < 3), numbers().find((n, i) => i === 2)]);
  show("lazy", () => {
    const seen: number[] = [];
    const first = numbers().map((n) => seen.push(n)).take(2);
    return [seen.length, first.toArray(), seen];
  });
  show("single use", () => {
    const once = numbers();
    const seen: number[] = [];
    once.next();
    once.forEach((n, i) => seen.push(n + i));
    return [seen, once.next(), once.next(), [...once]];
  });
  show("next", () => numbers().next());
  show("counts", () => [0, 1.9, -0.5, Infinity, -1, NaN].map((n) => failure(() => `${numbers().take(n).toArray()}|${numbers().drop(n).toArray()}`)));
  show("text", () => failure(() => numbers().flatMap(() => "ab" as any).toArray()));
  show("running", () => {
    const own: any = numbers().map(() => own.next());
    return failure(() => own.next());
  });
  show("deep chain", () => {
    let chain = numbers().map((n) => n);
    for (let i = 0; i < 500; i++) chain = chain.map((n) => n + 1);
    return chain.toArray();
  });
}
