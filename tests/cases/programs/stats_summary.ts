function rng(seed: number) {
  return () => {
    seed |= 0; seed = (seed + 0x6d2b79f5) | 0;
    let t = Math.imul(seed ^ (seed >>> 15), 1 | seed);
    t = (t + Math.imul(t ^ (t >>> 7), 61 | t)) ^ t;
    return ((t ^ (t >>> 14)) >>> 0) / 4294967296;
  };
}
function quantile(sorted: number[], q: number) {
  const pos = (sorted.length - 1) * q, lo = Math.floor(pos);
  return sorted[lo] + (pos - lo) * ((sorted[lo + 1] ?? sorted[lo]) - sorted[lo]);
}
function main() {
  const next = rng(7);
  const xs = [...Array(200)].map(() => 100 + 15 * Math.sqrt(-2 * Math.log(next())) * Math.cos(2 * Math.PI * next())).sort((a, b) => a - b);
  const mean = xs.reduce((a, b) => a + b) / xs.length;
  const sd = Math.sqrt(xs.reduce((s, x) => s + (x - mean) ** 2, 0) / (xs.length - 1));
  const bins = Map.groupBy(xs, (x) => Math.floor(x / 20) * 20);
  const pct = new Intl.NumberFormat("en-US", { style: "percent", maximumFractionDigits: 1 });
  for (const [lo, members] of bins) {
    console.log(`${lo}`.padStart(4), "█".repeat(members.length / 5), pct.format(members.length / xs.length));
  }
  const [p25, p50, p75] = [0.25, 0.5, 0.75].map((q) => +quantile(xs, q).toPrecision(5));
  return {
    mean: Math.round(mean * 100) / 100,
    sd: sd.toFixed(3),
    p25, p50, p75,
    big: (mean * 12345).toLocaleString("en-US", { notation: "compact", compactDisplay: "short" }),
  };
}
