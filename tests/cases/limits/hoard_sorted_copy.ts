let made = 0;

function chunk(): string {
  return "x".repeat(100_000) + made++;
}

function dive(): number {
  const texts = ["a", "b", chunk()];
  texts.sort(() => ((texts.length = 0), dive()));
  return 0;
}

function main() {
  dive();
}
