function main() {
  const kept: unknown[] = [];
  for (let i = 0; ; i++) kept.push({ a: i + 1, b: i + 2, c: i + 3, d: i + 4, e: i + 5, f: i + 6 });
}
