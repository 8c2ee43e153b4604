class Box {
  #item = 1;
  static holds(value: any): boolean {
    return #item in value;
  }
}

function main() {
  return [new Box(), {}, null, undefined, 1, "a"].map((value) => {
    try {
      return Box.holds(value);
    } catch (error) {
      return (error as Error).name;
    }
  });
}
