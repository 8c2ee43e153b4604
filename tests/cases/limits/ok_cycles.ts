let made = 0;

function chunk(): string {
  return "x".repeat(100_000) + made++;
}

function main() {
  for (let i = 0; i < 500; i++) {
    const node: { text: string; self?: unknown } = { text: chunk() };
    node.self = node;
  }
  return made;
}
