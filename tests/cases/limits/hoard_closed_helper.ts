let made = 0;

function chunk(): string {
  return "x".repeat(100_000) + made++;
}

function dive(): number {
  const items = ["", chunk()].values();
  return items.map(() => (items.close?.(), dive())).toArray().length;
}

function main() {
  dive();
}
