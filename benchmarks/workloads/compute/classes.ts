class Vector {
  constructor(
    readonly x: number,
    readonly y: number,
  ) {}

  plus(other: Vector): Vector {
    return new Vector(this.x + other.x, this.y + other.y);
  }

  dot(other: Vector): number {
    return this.x * other.x + this.y * other.y;
  }
}

function main() {
  let position = new Vector(0, 0);
  let total = 0;
  for (let i = 0; i < 10000; i++) {
    const step = new Vector((i % 7) - 3, (i % 5) - 2);
    position = position.plus(step);
    total += position.dot(step);
  }
  return total;
}
