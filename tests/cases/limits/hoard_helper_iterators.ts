function main() {
  const kept: unknown[] = [];
  for (let i = 0; ; i++) kept.push([i].values().map((n) => n).filter((n) => n > 0).drop(1));
}
