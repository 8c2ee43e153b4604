let made = 0;

function chunk(): string {
  return "x".repeat(100_000) + made++;
}

function dive(): number {
  const entry: any = { get 0() { return chunk(); }, get 1() { return dive(); } };
  const entries: any = [entry];
  return new (Map as any)(entries).size;
}

function main() {
  dive();
}
