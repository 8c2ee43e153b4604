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

class Point {
  x = [1];
  get y() { return 2; }
}

function main() {
  const shared = { n: 1 };
  const original = { list: [shared, shared, undefined, 1n], map: new Map([[shared, new Set([shared])]]), date: new Date(5), pattern: /a/gi, bytes: Uint8Array.of(1), point: new Point(), self: {} };
  original.self = original;
  const copy = structuredClone(original);
  shared.n = 2;
  original.bytes[0] = 9;
  original.date.setTime(0);
  console.log(copy);
  show("sharing", () => [copy.list[0] === copy.list[1], copy.map.has(copy.list[0] as typeof shared), copy.self === copy, copy.point instanceof Point]);
  show("error", () => {
    const error = structuredClone(new RangeError("m", { cause: shared }));
    return [error instanceof RangeError, error.message, error.cause, error.cause === shared];
  });
  show("function", () => failure(() => structuredClone({ f: main })));
  show("primitive", () => [structuredClone("a"), structuredClone(undefined), Object.isFrozen(structuredClone(Object.freeze({ a: 1 })))]);
}
