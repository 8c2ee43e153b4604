interface Priced { price(): number; readonly sku: string }
abstract class Item implements Priced {
  static count = 0;
  static readonly TAX = 0.2;
  protected discount = 0;
  #secret = 1;
  constructor(public readonly sku: string, private cost: number = 0) { Item.count++; }
  abstract price(): number;
  get margin() { return this.price() - this.cost; }
  reduce(by: number): this { this.discount = by + this.#secret; return this; }
  equals(other: Item) { return other.cost === this.cost && #secret in other; }
  isBook(): this is Book { return this instanceof Book; }
}
class Book extends Item {
  pages?: number;
  constructor(sku: string, public title: string) { super(sku, 1); }
  override price() { return 10 - this.discount; }
  rename(title: string) { this.title = title; return this; }
  leak() { return this.cost; } // error: hidden-member
}
class Novel extends Book { price() { return super.price() + 1; } }
class Incomplete extends Item {} // error: abstract
class Wrong extends Item {
  price() { return "1"; } // error: bad-override
}
class Unfinished implements Priced { price() { return 1; } } // error: bad-implements
class Fields {
  a: number;
  b: string; // error: field-not-assigned
  c!: number;
  d: number | undefined;
  e;
  readonly items: string[] = [];
  handler = (n: number) => this.items.length + n;
  constructor(flag: boolean) {
    if (flag) this.a = 1; else this.a = 2;
    if (flag) this.b = "x";
    this.e = "text";
    this.items = [];
  }
  reset() { this.items = []; } // error: read-only
  wrong() { return this.e.toFixed(); } // error: unknown-property
}
class Early extends Book {
  constructor() {
    this.title = "a"; // error: super
    super("a", "b");
  }
}
class Forgetful extends Book { constructor() { } } // error: super
class AppError extends Error {
  constructor(message: string, readonly code: number, options?: ErrorOptions) { super(message, options); this.name = new.target.name; }
}
class NotFound extends AppError { constructor(id: string) { super(`no ${id}`, 404); } }
class Plain extends Error { name = "Plain"; }
class ListNode<T> { next: ListNode<T> | null = null; constructor(public value: T) {} }
class Stack<T> {
  private head: ListNode<T> | null = null;
  private length = 0;
  static of<T>(...items: T[]) { const s = new Stack<T>(); items.forEach((i) => s.push(i)); return s; }
  push(value: T) { const n = new ListNode(value); n.next = this.head; this.head = n; this.length++; }
  pop(): T | undefined {
    if (!this.head) return undefined;
    const { value } = this.head;
    this.head = this.head.next;
    return value;
  }
  map<U>(f: (v: T) => U): Stack<U> { const out = new Stack<U>(); for (let n = this.head; n; n = n.next) out.push(f(n.value)); return out; }
  get size(): number { return this.length; }
}
class Heap<T> {
  private data: T[] = [];
  constructor(private readonly compare: (a: T, b: T) => number = (a, b) => (a < b ? -1 : 1)) {}
  swap(i: number, j: number) { [this.data[i], this.data[j]] = [this.data[j], this.data[i]]; }
}
class Counter<K> extends Map<K, number> { add(k: K) { return this.set(k, (this.get(k) ?? 0) + 1); } }
class Registry {
  private static instance?: Registry;
  static defaults: Record<string, number>;
  static { Registry.defaults = {}; }
  private constructor() {}
  static get() { return (this.instance ??= new Registry()); }
}
class Temperature {
  private c = 0;
  get value(): number { return this.c; }
  set value(v: number | string) { this.c = Number(v); }
}
abstract class Repository<T extends { id: string }> {
  protected rows = new Map<string, T>();
  save(row: T) { this.rows.set(row.id, row); return row; }
  where<K extends keyof T>(k: K, v: T[K]) { return [...this.rows.values()].filter((r) => r[k] === v); }
  create(data: Omit<T, "id">): T { return this.save({ ...data, id: "1" } as T); }
}
class Users extends Repository<{ id: string; age: number }> { adults() { return [...this.rows.values()].filter((u) => u.age > 17); } }
class Maybe<T> {
  private constructor(private readonly value: T | null) {}
  static some<T>(v: T) { return new Maybe(v); }
  static none<T>(): Maybe<T> { return new Maybe<T>(null); }
  map<U>(f: (v: T) => U): Maybe<U> { return this.value === null ? Maybe.none() : Maybe.some(f(this.value)); }
  or(fallback: T): T { return this.value ?? fallback; }
}
type Constructor<T = {}> = new (...args: any[]) => T;
function Stamped<B extends Constructor>(Base: B) { return class extends Base { stamp = 1; }; }
function make<T>(kind: new () => T): T { return new kind(); }
class Cat { meow() {} }
class Dog { bark() {} }
function main() {
  const book = new Novel("a", "b").reduce(1).rename("c");
  const item: Item = book;
  if (item.isBook()) item.title;
  if (item instanceof Book) item.pages?.toFixed();
  new Item("a"); // error: abstract
  book.discount; // error: hidden-member
  book.sku = "b"; // error: read-only
  book.margin = 1; // error: read-only
  Item.TAX = 1; // error: read-only
  Novel.count.toFixed();
  new Novel("a"); // error: argument-count
  Book("a", "b"); // error: not-callable
  Stack.of(1, 2).map(String).pop()?.length;
  const numbers: Stack<number> = new Stack();
  const texts: Stack<string> = numbers; // error: mismatch
  new Heap<number>((a, b) => a - b);
  const heap = new Heap((a: string, b: string) => a.localeCompare(b));
  new Counter<string>().add("a").add("b").size;
  for (const [k, v] of new Counter<string>()) k.length + v;
  new Registry(); // error: hidden-member
  new Temperature().value = "1";
  new Users().where("age", 1)[0].id;
  new Users().create({ age: "1" }); // error: mismatch
  Maybe.some(1).map((n) => [n]).or([]).length;
  const stamped = new (Stamped(Cat))();
  stamped.meow(); stamped.stamp;
  make(Dog).bark();
  for (const pet of [new Cat(), new Dog()]) pet instanceof Cat ? pet.meow() : pet.bark();
  const kinds: Record<string, new (id: string) => AppError> = { missing: NotFound };
  try { throw new NotFound("a"); } catch (e) {
    if (e instanceof NotFound) e.code;
    else if (e instanceof AppError) e.code;
    else if (e instanceof Error) e.cause;
    (e as AppError).code;
    e.code; // error: unknown-value
  }
  const error: Error = new Plain("a");
  if (error instanceof TypeError) error.message; else error.message;
  return book.constructor.name;
}
