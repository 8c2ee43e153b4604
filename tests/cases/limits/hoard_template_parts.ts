let made = 0;

function chunk(): string {
  return "x".repeat(100_000) + made++;
}

function dive(): number {
  return `${chunk()}${dive()}`.length;
}

function main() {
  dive();
}
