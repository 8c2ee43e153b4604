class Box {
  #n: number;
  constructor(n: number) {
    this.#n = n + 1;
  }
}

function main() {
  const kept: unknown[] = [];
  for (let i = 0; ; i++) kept.push(new Box(i));
}
