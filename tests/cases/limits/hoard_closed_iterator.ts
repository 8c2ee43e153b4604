let made = 0;

function chunk(): string {
  return "x".repeat(100_000) + made++;
}

function dive(): number {
  const items = ["", chunk()].values();
  items.forEach(() => {
    items.close?.();
    dive();
  });
  return 0;
}

function main() {
  dive();
}
