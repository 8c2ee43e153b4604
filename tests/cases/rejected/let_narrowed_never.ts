function main() {
  let best: { n: number } | null = null;
  [1, 2].forEach((n) => { best = { n }; });
  if (best) return best.n;
  return 0;
}
