let made = 0;

function chunk(): string {
  return "x".repeat(100_000) + made++;
}

function dive(): number {
  return Math.max(+chunk().length, [chunk(), dive()].length);
}

function main() {
  dive();
}
