class Position { constructor(public x = 0, public y = 0) {} }
class Velocity { constructor(public dx = 0, public dy = 0) {} }
class Label { static readonly kind = "label"; constructor(public text: string) {} }
type Class<T = object> = new (...args: any[]) => T;
type Instances<C extends Class[]> = { [I in keyof C]: C[I] extends Class ? InstanceType<C[I]> : never };
class World {
  private entities: Map<Function, object>[] = [];
  spawn(...parts: object[]) {
    return this.entities.push(new Map(parts.map((p) => [p.constructor, p]))) - 1;
  }
  get<T>(id: number, c: Class<T>) { return this.entities[id].get(c) as T | undefined; }
  query<C extends Class[]>(...classes: C) {
    return this.entities.filter((e) => classes.every((c) => e.has(c))).map((e) => classes.map((c) => e.get(c)) as Instances<C>);
  }
}
function main() {
  const w = new World();
  const a = w.spawn(new Position(), new Velocity(1, 0.5), new Label("a"));
  w.spawn(new Position(5, 5));
  for (let t = 0; t < 3; t++) for (const [p, v] of w.query(Position, Velocity)) { p.x += v.dx; p.y += v.dy; }
  console.log(w.query(Position), Label);
  return w.get(a, Label)?.text;
}
