const WIDE: Record<string, unknown> = { first: { toJSON: () => dive() } };
for (let i = 0; i < 5000; i++) WIDE["k" + i] = i;

function dive(): number {
  return JSON.stringify(WIDE).length;
}

function main() {
  dive();
}
