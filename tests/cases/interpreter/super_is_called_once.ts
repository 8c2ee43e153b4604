class Base {
  constructor(fails = false) {
    if (fails) throw new RangeError("no");
  }
}
class Twice extends Base {
  constructor() {
    super();
    super();
  }
}
class Maybe extends Base {
  constructor(calls: boolean, depth = 0) {
    if (depth > 0) new Maybe(true, depth - 1);
    if (calls) super();
  }
}
class Retries extends Base {
  constructor() {
    try {
      super(true);
    } catch {
      super();
    }
  }
}
class Replaced extends Base {
  constructor() {
    return { other: true };
    super();
  }
}

function outcome(make: () => object): string {
  try {
    return JSON.stringify(make());
  } catch (error) {
    return (error as Error).name;
  }
}

function main(): string[] {
  return [
    outcome(() => new Twice()),
    outcome(() => new Maybe(false)),
    outcome(() => new Maybe(false, 2)),
    outcome(() => new Maybe(true, 2)),
    outcome(() => new Retries()),
    outcome(() => new Replaced()),
  ];
}
