class Report {
  constructor(private xs: number[]) {}
  getMin() { return Math.min(...this.xs); }
  getMax() { return Math.max(...this.xs); }
  getCount() { return this.xs.length; }
}
type StatName<T> = { [K in keyof T]: K extends `get${infer N}` ? N : never }[keyof T];
function collect(r: Report, names: StatName<Report>[]) {
  return names.map((n) => [n.toLowerCase(), r[`get${n}`]()] as const);
}
function main() {
  const cells: Record<string, number> = {};
  for (let r = 0; r < 2; r++) for (const c of ["A", "B"]) cells[`${c}${r}`] = r;
  return [Object.fromEntries(collect(new Report([3, 9, 4]), ["Min", "Max"])), cells, cells[`A${1}`] + 1];
}
