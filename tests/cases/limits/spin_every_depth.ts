function leaf(): number {
  return 1;
}

function descend(depth: number): number {
  for (let i = 0; i < 200; i++) leaf();
  return depth && descend(depth - 1);
}

function main() {
  while (true) descend(1000);
}
