const DATA = [
  { sky: "sun", wind: false, play: "no" }, { sky: "sun", wind: true, play: "no" }, { sky: "cloud", wind: false, play: "yes" },
  { sky: "rain", wind: false, play: "yes" }, { sky: "rain", wind: true, play: "no" }, { sky: "cloud", wind: true, play: "yes" },
];
type Tree<R, T extends keyof R> = { leaf: R[T] } | { on: Exclude<keyof R, T>; gain: number; branches: Map<unknown, Tree<R, T>> };
function entropy<T>(xs: T[]) {
  return Map.groupBy(xs, (x) => x).values().reduce((h, { length: n }) => h - (n / xs.length) * Math.log2(n / xs.length), 0);
}
function learn<R, T extends keyof R>(rows: R[], target: T, features: Exclude<keyof R, T>[]): Tree<R, T> {
  const h = (rs: R[]) => entropy(rs.map((r) => r[target]));
  if (!h(rows) || !features.length) return { leaf: rows[0][target] };
  const [best] = features.map((on) => {
    const groups = [...Map.groupBy(rows, (r) => r[on])];
    return { on, groups, gain: groups.reduce((g, [, rs]) => g - (rs.length / rows.length) * h(rs), h(rows)) };
  }).sort((a, b) => b.gain - a.gain);
  return { on: best.on, gain: best.gain, branches: new Map(best.groups.map(([v, rs]) => [v, learn(rs, target, features.filter((f) => f !== best.on))])) };
}
function predict<R, T extends keyof R>(t: Tree<R, T>, row: Omit<R, T>): R[T] | undefined {
  if ("leaf" in t) return t.leaf;
  const next = t.branches.get(row[t.on]);
  return next && predict(next, row);
}
function main() {
  const t = learn(DATA, "play", ["sky", "wind"]);
  console.log(t);
  return [predict(t, { sky: "rain", wind: false })?.toUpperCase(), predict(t, { sky: "snow", wind: true })];
}
