type Counter = { n: number; get(): number; make(): () => number };

function main(): unknown[] {
  const counter: Counter = { n: 3, get() { return this.n; }, make: () => () => 4 };
  const found: unknown[] = [(counter?.get)(), (counter?.["get"])(), (counter?.make())()];
  const absent: any = undefined;
  try {
    (absent?.get)();
  } catch (error) {
    found.push((error as Error).name);
  }
  return found;
}
