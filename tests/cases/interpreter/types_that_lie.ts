function main() {
  const values: any[] = [0, -0, 1, -7, 2.5, NaN, Infinity, 2 ** 53, "3", "", "a", true, false, null, undefined, [], [2], {}];
  const show = (x: unknown) => (Object.is(x, -0) ? "-0" : typeof x === "string" ? `"${x}"` : String(x));
  const lines: string[] = [];
  for (const x of values) {
    lines.push([
      x + 1, x - 0, x - 1, x * 2, 2 * x, x / 2, x / 0, x % 3, x % 0.5, x ** 2, x | 0, x >>> 1, x << 31, -x, +x, ~x,
      x < 1, x <= 1, x > 0, x >= 0, x === 1, x !== 0, x == 1, x != 0, x == null, x === "3", x ? 1 : 0,
      x < 1 ? "y" : "n", x !== 1 ? "y" : "n", x != 1 ? "y" : "n", [5, 6][x], "ab"[x],
    ].map(show).join(" "));
    let total = x, step = x, seen = 0;
    total += 1;
    step--;
    for (let i = x; i < 2 && seen < 3; i++) seen++;
    for (let i = x; i < 2; i += 1) if (++seen > 6) break;
    switch (x) { case 0: seen += 10; break; case 1: seen += 20; case "3": seen += 30; }
    lines.push([total, step, seen].map(show).join(" "));
    lines.push(values.map((y) => [x + y, x * y, x % y, x < y, x === y, x == y, x & y].map(show).join()).join(" "));
  }
  return lines.join("\n");
}
