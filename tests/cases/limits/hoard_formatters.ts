function main() {
  const kept: unknown[] = [];
  for (let i = 0; ; i++) kept.push(new Intl.NumberFormat("en-US", { maximumFractionDigits: i % 9 }));
}
