function show(label: string, work: () => unknown): void {
  try {
    console.log(label, work());
  } catch (e) {
    console.log(label, "throws", String(e));
  }
}

function main() {
  show("arguments", () => ["a", "b"].map((...all) => all));
  show("natives", () => [["1", "7", "11"].map(parseInt), ["1.5", "", "x"].map(Number), [0, 1].map(String), [-1.5].map(Math.abs)]);
  show("reduce", () => ["a", "b", "c"].reduce((text, item, i, all) => text + item + i + all.length));
  show("reduceRight", () => ["a", "b", "c"].reduceRight((text, item, i) => text + item + i));
  show("reduce from undefined", () => [1].reduce<unknown>((total, item) => [total, item], undefined));
  show("reduce nothing", () => ([] as number[]).reduce((a, b) => a + b));
  show("reduceRight nothing", () => ([] as number[]).reduceRight((a, b) => a + b, 5));
  show("flatMap", () => [1, 2, 3].flatMap((n, i) => (n === 2 ? [] : [[n], [i]])));
  show("this", () => [1, 2].map(function (this: { by: number }, n) { return n * this.by; }, { by: 3 }));
  show("not a function", () => { try { return [].map(5 as any); } catch (e) { return e instanceof TypeError; } });
  show("growing", () => {
    const items = [1, 2];
    items.forEach((n) => items.push(n * 10));
    return [items.map((n) => items.push(n)), items.filter((n) => items.push(n) % 2)];
  });
  show("shrinking", () => {
    const items = [1, 2, 3, 4];
    const seen: number[] = [];
    items.forEach((n) => seen.push(n, items.shift()!));
    return seen;
  });
  show("large filter", () => Array.from({ length: 9000 }, (_, i) => i).filter((n, i) => n === i && n % 4096 === 0));
  show("from", () => [Array.from("a😀"), Array.from(new Set([1, 1, 2]), (n, i) => n + i), Array.from({ length: 2, 0: "a" }), Array.of(3)]);
  show("construct", () => [Array(1, 2), new Array("3"), Array(2).fill(0), Array.isArray("a"), Array.isArray("a".match(/a/))]);
  show("concat", () => ([1] as unknown[]).concat([2, [3]], 4, "ab", []));
  show("iterators", () => [[...["a", "b"].entries()], [...["a", "b"].keys()], [...["a"].values()]]);
  show("changes", () => {
    const items = [3];
    return [items.push(4, 5), items.unshift(1, 2), items.reverse() === items, items.toReversed(), items.shift(), items.pop(), items];
  });
  show("join", () => [[1, null, undefined, [2, [3]], {}, true, -0, 1e21, 2n].join("-"), [].join(), [null].join(), [7].join(), ["a", "b"].join(undefined)]);
  show("long join", () => Array.from({ length: 1025 }, (_, i) => i % 10).join("--").length);
  show("circular join", () => {
    const items: unknown[] = [1];
    items.push(items, 2);
    return `${items}`;
  });
  const frozen = Object.freeze([2, 1]) as number[];
  const changes = [() => frozen.push(1), () => frozen.pop(), () => frozen.shift(), () => frozen.unshift(1), () => frozen.sort(), () => frozen.reverse(), () => frozen.fill(0), () => frozen.splice(0, 1), () => frozen.copyWithin(0, 1)];
  for (const change of changes) {
    try {
      change();
    } catch (e) {
      console.log(e instanceof TypeError, frozen);
    }
  }
}
