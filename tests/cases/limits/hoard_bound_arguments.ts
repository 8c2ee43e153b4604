let made = 0;

function chunk(): string {
  return "x".repeat(100_000) + made++;
}

function size(text: string): number {
  return text.length;
}

function main() {
  const kept: unknown[] = [];
  for (let i = 0; ; i++) kept.push(size.bind(null, chunk()));
}
