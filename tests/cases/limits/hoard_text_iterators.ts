let made = 0;

function chunk(): string {
  return "x".repeat(100_000) + made++;
}

function started(items: Iterator<string>): unknown {
  items.next();
  return items;
}

function main() {
  const kept: unknown[] = [];
  for (let i = 0; ; i++) kept.push(started((chunk() + "€").iterator()));
}
