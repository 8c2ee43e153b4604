abstract class Shape {
  static made = 0;
  static #secret = "s";
  static { Shape.made = 100; }
  readonly id = ++Shape.made;
  #hits = 0;
  constructor(public name: string) { log.push(new.target.name); }
  abstract area(): number;
  get label() { return `${this.name}#${this.id}`; }
  set label(text: string) { this.name = text; }
  get #double() { return this.#hits * 2; }
  #hit() { return ++this.#hits; }
  touch() { this.#hit(); this.#hits += 1; return this.#double; }
  static is(value: object) { return #hits in value; }
  static describe() { return Shape.#secret + this.name; }
  toString() { return `<${this.label}>`; }
}
const log: string[] = [];
const key = "computed" as const;

class Square extends Shape {
  corners = 4;
  bound = () => this.side;
  [key] = "c";
  constructor(private side = 1) { super("square"); log.push(String(this.corners)); }
  area() { return this.side ** 2; }
  override get label() { return super.label.toUpperCase(); }
  override toString() { return [1].map(() => super.toString()).join(); }
  static override describe() { return super.describe() + "!"; }
}
class Unit extends Square {}

class Single {
  static only?: Single;
  constructor() { return (Single.only ??= this); }
}
class Tally extends Map<string, number> {
  bump(name: string) { return this.set(name, (this.get(name) ?? 0) + 1); }
}
class Missing extends Error {
  constructor(readonly what: string) { super(`no ${what}`); this.name = "Missing"; }
}
enum Flag { A = 1, B, Both = A | B, Text = "t" }

function main() {
  const square = new Unit(3), { bound } = square;
  const Anonymous = class { value = 1; };
  const counter = { n: 0, get next() { return ++this.n; }, set next(v: number) { this.n = v; } };
  counter.next += 10;
  const error = new Missing("key");
  const tag = (parts: TemplateStringsArray, ...values: unknown[]) => parts.raw.join("|") + values;
  return [
    square, `${square}`, square.area(), square.touch(), bound(), log, Unit.describe(), Shape.made,
    Shape.is(square), Shape.is({}), square instanceof Shape, square.constructor.name, Anonymous.name,
    new Single() === new Single(), [...new Tally().bump("a").bump("a")], counter, { ...counter },
    `${error}`, error instanceof Error, error.what, Flag, Flag[2], tag`a\n${1}b${2}`,
  ];
}
