const WIDTHS = ["long", "short", "narrow"] as const;
const UNITS = ["year", "quarters", "month", "week", "days", "hour", "minute", "second"] as const;

function main() {
  for (const type of ["cardinal", "ordinal"] as const) {
    const rules = new Intl.PluralRules("en", { type });
    console.log([0, 1, -1, 1.5, 2, 3, 11, 12, 21, 113, 1002, NaN].map((n) => rules.select(n)).join());
  }
  for (const style of WIDTHS) {
    for (const type of ["conjunction", "disjunction", "unit"] as const) {
      const list = new Intl.ListFormat("en", { type, style });
      console.log(["", "a", "ab", "abcd"].map((letters) => list.format(new Set(letters))).join("|"));
    }
    for (const numeric of ["always", "auto"] as const) {
      const relative = new Intl.RelativeTimeFormat("en", { numeric, style });
      for (const unit of UNITS) {
        console.log([-1234.5, -1, -0, 0, 1, 2].map((n) => relative.format(n, unit)).join("|"));
      }
    }
  }
}
