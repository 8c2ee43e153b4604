const ROMAN: ReadonlyArray<readonly [number, string]> = [
  [1000, "M"], [900, "CM"], [500, "D"], [400, "CD"], [100, "C"], [90, "XC"],
  [50, "L"], [40, "XL"], [10, "X"], [9, "IX"], [5, "V"], [4, "IV"], [1, "I"],
];
function toRoman(n: number) {
  let s = "";
  for (const [v, sym] of ROMAN) {
    s += sym.repeat(Math.floor(n / v));
    n %= v;
  }
  return s;
}
function ordinal(n: number) {
  const rules = new Intl.PluralRules("en-US", { type: "ordinal" });
  const suffix: Record<string, string> = { one: "st", two: "nd", few: "rd", other: "th" };
  return n + suffix[rules.select(n)];
}
function main() {
  const years = [1, 2, 3, 11, 22, 113, 1994];
  const list = new Intl.ListFormat("en", { style: "long", type: "conjunction" });
  const lines: string[] = [];
  for (const [i, y] of years.entries()) {
    lines.push(`${String(i + 1).padStart(2, "0")}. ${ordinal(y).padEnd(8, ".")}${toRoman(y)}`);
  }
  lines.push(list.format(years.map(toRoman)));
  lines.push(list.format(["a", "b"]));
  return lines.join("\n");
}
