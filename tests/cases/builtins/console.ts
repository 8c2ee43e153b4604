class Shape {
  static count = 1;
  sides = 3;
  #hidden = 0;
  area() { return this.#hidden; }
}
class Square extends Shape {
  toString() { return "a square"; }
}
class Empty {}

function main() {
  console.log();
  console.log("a", 1, -0, 2n, null, undefined, true, ["a", -0, 2n]);
  console.log("%s|%d|%i|%f|%j|%O|%c|%%|%x|%s", "a", "0x10", 1.9, "2.5em", { a: [1] }, { b: "c" }, "color: red");
  console.log("%s %s %s %s %d %d", new Square(), { a: { b: 1 } }, [1, [2]], -0, {}, 5n, "extra", { c: 1 });
  console.log("100%", "%s");
  console.log("%%");
  console.log(["it's", `"it's"`, "`\"it's\"`", "a\nb\t\\\x1b\x7f\ud800é"]);
  console.log({ a: 1, "a-b": 2, 3: 3, é: 4, $: 5, _ok1: 6, ["__proto__"]: 7, get g() { return 1; }, set s(_: number) {} });
  console.log({ a: { b: { c: { d: 1 }, e: [1], f: new Map([[1, 2]]), g: new Shape(), h: {}, i: [], j: new Set() } } });
  console.log(Shape, Square, Empty, new Square(), new Empty(), main, [() => 1, Math.max, Map], { method() {} });
  console.log(new Map<unknown, unknown>([["a", { b: 1 }], [[1], new Set(["x"])]]), new Map(), new Uint8Array(2), new Uint8Array(0));
  console.log(new Date(0), [new Date(NaN)], /a\/b/gi, "ab".match(/(?:b)/), "a1".match(/(?<digit>\d)/), new Intl.NumberFormat(), new URLSearchParams("a=1&b=2"), new URL("https://a.test/p?q=1"));
  const circular: any = { name: "c", list: [] };
  circular.list.push(circular, circular.list);
  console.log(circular);
  for (const length of [6, 7, 17, 27, 100, 101, 130]) console.log(Array.from({ length }, (_, i) => i * i));
  console.log(Array.from({ length: 30 }, (_, i) => "w".repeat(i % 9)), Array.from({ length: 9 }, (_, i) => "日本😀".repeat(i % 3)));
  console.log(Array.from({ length: 8 }, (_, i) => ({ i })), new Uint8Array(120), new Set(Array.from({ length: 102 }, (_, i) => i)).size);
  for (const length of [58, 59, 60, 61, 62, 63, 64, 65]) console.log({ a: "x".repeat(length) }, [new Set(["x".repeat(length - 10)])]);
  console.log({ text: "line one is long enough to matter\n".repeat(3), nested: [{ short: "a\nb" }] });
  console.log(["x".repeat(10001)].length, [["x".repeat(80)]]);
}
