function calendar(year: number, month: number) {
  const first = new Date(year, month - 1, 1);
  const days = new Date(year, month, 0).getDate();
  const names = [...Array(7)].map((_, i) => new Date(2026, 1, 1 + i).toLocaleDateString("en", { weekday: "short" }).slice(0, 2));
  const cells = [...Array(first.getDay()).fill("  "), ...Array.from(Array(days), (_, i) => `${i + 1}`.padStart(2))];
  const rows = [new Intl.DateTimeFormat("en-US", { month: "long", year: "numeric" }).format(first), names.join(" ")];
  while (cells.length) rows.push(cells.splice(0, 7).join(" "));
  return rows;
}
function main() {
  calendar(2028, 2).forEach((r) => console.log(r));
  const inputs = ["2026/03/05", "03/05/2026 2:30 PM", "5 March 2026", "Mar 5, 2026 14:00:00 EST", "2026-3-5", "2026-02-30", "2026-13-01", "20260305", "March 2026", "Thursday, March 5, 2026", "2026-03-05T10:00:00+0530", "n/a", ""];
  const parsed = inputs.map((s) => {
    const d = new Date(s);
    return isNaN(d.getTime()) ? null : d.toISOString();
  });
  console.log(new Date("nope"), [new Date(NaN)].map(String));
  return parsed;
}
