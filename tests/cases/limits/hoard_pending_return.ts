let made = 0;

function chunk(): string {
  return "x".repeat(100_000) + made++;
}

function dive(): number {
  try {
    throw new Error(chunk());
  } finally {
    dive();
  }
}

function main() {
  dive();
}
