let made = 0;

function chunk(): string {
  return "x".repeat(100_000) + made++;
}

function dive(): number {
  return Array.from({ length: 2, 0: "", get 1() { return chunk(); } }, () => dive()).length;
}

function main() {
  dive();
}
