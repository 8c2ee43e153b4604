function main() {
  const kept: unknown[] = [];
  for (let i = 0; ; i++) kept.push(Object.freeze([i]));
}
