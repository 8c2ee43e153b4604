const sales: [string, number][] = [["2025-02-11", 100], ["2025-04-01", 240], ["2026-03-31", 150], ["2026-05-09", 180], ["2026-06-30", 30]];
function fiscal(d: Date, startMonth = 3) {
  const shifted = (d.getUTCMonth() - startMonth + 12) % 12;
  return { year: d.getUTCFullYear() + Number(d.getUTCMonth() >= startMonth), q: (Math.floor(shifted / 3) + 1) as 1 | 2 | 3 | 4 };
}
function main() {
  const table: Record<number, Partial<Record<`Q${1 | 2 | 3 | 4}`, number>>> = {};
  for (const [day, n] of sales) {
    const { year, q } = fiscal(new Date(day));
    const row = (table[year] ??= {});
    row[`Q${q}`] = (row[`Q${q}`] ?? 0) + n;
  }
  console.log(table);
  const growth = [];
  for (const year in table) {
    for (const [q, n] of Object.entries(table[year])) {
      const before = table[+year - 1]?.[q as keyof (typeof table)[number]];
      if (before) growth.push(`FY${year.slice(2)} ${q} ${(n / before - 1).toLocaleString("en-US", { style: "percent", signDisplay: "always" })}`);
    }
  }
  return growth;
}
