function show(label: string, work: () => unknown): void {
  try {
    console.log(label, work());
  } catch (e) {
    console.log(label, "throws", String(e));
  }
}

class Point {
  x = 1;
  #secret = 2;
  get double() { return this.#secret; }
  set y(value: number) { this.x = value * 2; }
}

function add(this: unknown, a: number, b: number, c = 0) {
  return [this, a + b + c];
}

function main() {
  const mixed = { b: 1, 10: 2, a: 3, 2: 4, "-1": 5, "01": 6, get g() { return 7; } };
  show("order", () => [Object.keys(mixed), Object.values(mixed), Object.entries({ 2: "a", 1: "b" })]);
  show("others", () => [Object.keys("ab"), Object.entries(["x"]), Object.values(new Point()), Object.keys(5), Object.keys(new Map([[1, 2]]))]);
  show("null", () => Object.keys(null as any));
  show("assign", () => [Object.assign({ a: 1 }, null, { b: 2, a: undefined }, "x", mixed), Object.assign(new Point(), { y: 4 }), Object.assign([1, 2], [3])]);
  show("fromEntries", () => [Object.fromEntries(new Map([[1, "a"]])), Object.fromEntries([["a"], ["b", 1, 2], ["a", 3]])]);
  show("bad entry", () => Object.fromEntries([1] as any));
  show("groupBy", () => JSON.stringify(Object.groupBy([3, 1, 2, 4], (n, i) => (i ? n % 2 : "first"))));
  show("hasOwn", () => [Object.hasOwn(mixed, 10), Object.hasOwn(mixed, "g"), Object.hasOwn({}, "toString"), Object.hasOwn(new Point(), "double"), [1].hasOwnProperty(0), mixed.hasOwnProperty("z")]);
  show("is", () => [Object.is(NaN, NaN), Object.is(0, -0), Object.is(-0, -0), Object.is({}, {}), Object.is(1, true), Object.is(1n, 1n)]);
  const frozen = Object.freeze({ inner: { n: 1 } });
  show("freeze", () => [Object.isFrozen(frozen), Object.isFrozen(frozen.inner), Object.isFrozen(1), Object.freeze("a")]);
  show("assign to frozen", () => { try { return Object.assign(frozen, { inner: 1 }); } catch (e) { return e instanceof TypeError; } });
  show("toString", () => [mixed.toString(), new Set().toString(), `${Math}`, new Point().constructor.name]);
  show("functions", () => [add.length, add.name, add.call("t", 1, 2), add.apply(null, [1, 2, 3]), add.bind(5, 1)(2), add.bind(5, 1).length, Math.max.apply(null, [1, 9])]);
}
