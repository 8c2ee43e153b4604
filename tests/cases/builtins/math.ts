const specials = [NaN, -Infinity, -1e300, -2.5, -1, -0.5, -0, 0, 0.49999999999999994, 1, 2.5, 1000, 2 ** 52 + 1, Infinity];

function text(n: number, digits?: number): string {
  return Object.is(n, -0) ? "-0" : n.toPrecision(digits);
}

function main() {
  const exact = [Math.abs, Math.cbrt, Math.ceil, Math.clz32, Math.floor, Math.fround, Math.round, Math.sign, Math.sqrt, Math.trunc];
  for (const f of exact) console.log(f.name, specials.map((n) => text(f(n))).join(" "));
  // For such extremes, the last digit is up to the platform.
  const close = [Math.acos, Math.acosh, Math.asin, Math.asinh, Math.atan, Math.atanh, Math.cos, Math.cosh, Math.exp, Math.expm1, Math.log, Math.log10, Math.log1p, Math.log2, Math.sin, Math.sinh, Math.tan, Math.tanh];
  for (const f of close) console.log(f.name, specials.map((n) => text(f(n), 12)).join(" "));
  for (const f of [Math.max, Math.min, Math.pow, Math.atan2, Math.hypot, Math.imul]) {
    for (const a of [NaN, -Infinity, -1, -0, 0, 2.5]) console.log(f.name, a, specials.map((b) => text(f(a, b), 12)).join(" "));
  }
  const series = [Math.acos, Math.asin, Math.atan, Math.cbrt, Math.cos, Math.exp, Math.log, Math.log10, Math.log2, Math.sin, Math.tan, (n: number) => Math.atan2(n, -3)];
  for (const f of series) {
    // A sum of low bits, which one wrong last digit would change.
    let digest = 0;
    for (let i = -300; i < 900; i++) digest += (f(i * (i % 2 ? 0.0011 : 0.037)) * 2 ** 70) % 1000003 || 0;
    console.log(f(0.7), digest);
  }
  console.log(Math.max(), Math.min(), Math.hypot(), Math.hypot(1, 2, 3), Math.max(1, "7" as any, 3), Math.imul(0x7fffffff, 0x7fffffff));
  console.log([27, 64, 125, 343, 1e15, -0.008].map(Math.cbrt), Math.log2(8), Math.log10(1000));
  console.log(Math.E, Math.LN10, Math.LN2, Math.LOG10E, Math.LOG2E, Math.PI, Math.SQRT1_2, Math.SQRT2);
  const draws = Array.from({ length: 50 }, Math.random);
  console.log(draws.every((n) => n >= 0 && n < 1), new Set(draws).size);
}
