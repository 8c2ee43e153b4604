class Parent {
  static count = 1;
  static make(): void {}
}
class Child extends Parent {}

function outcome(action: () => unknown): unknown {
  try {
    return action();
  } catch (error) {
    return (error as Error).name;
  }
}

function main(): unknown[] {
  const tagged: any = () => 1;
  tagged.kept = 1;
  tagged.dropped = 2;
  delete tagged.dropped;
  Object.freeze(tagged);
  const items: any = [1];
  return [
    ["count" in Child, "make" in Child, "other" in Child],
    Object.keys(tagged),
    outcome(() => delete tagged.kept),
    outcome(() => delete items.length),
  ];
}
