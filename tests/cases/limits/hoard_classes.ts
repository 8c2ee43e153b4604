function main() {
  const kept: unknown[] = [];
  for (let i = 0; ; i++) kept.push(class { n = i; get m() { return i; } });
}
