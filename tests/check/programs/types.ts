type Json = string | number | boolean | null | Json[] | { [key: string]: Json };
type Value = string | Values | Fields;
interface Values extends Array<Value> {}
interface Fields { [key: string]: Value }
const value: Value = { a: ["b", { c: [] }] };
type Nested<T> = T | Nested<T>[];
type Tree<T> = { value: T; children: Tree<T>[] };
type Expr = number | [op: "+" | "*", left: Expr, right: Expr];
type Trie = Map<string, Trie>;
type DeepPartial<T> = T extends object ? { [K in keyof T]?: DeepPartial<T[K]> } : T;
type DeepReadonly<T> = { readonly [K in keyof T]: T[K] extends object ? DeepReadonly<T[K]> : T[K] };
type Getters<T> = { [K in keyof T as `get${Capitalize<string & K>}`]: () => T[K] };
type KeysOfType<T, V> = { [K in keyof T]: T[K] extends V ? K : never }[keyof T];
type Element<T> = T extends (infer E)[] ? E : never;
type Params<S extends string> = S extends `${string}:${infer P}/${infer R}` ? P | Params<R> : S extends `${string}:${infer P}` ? P : never;
type Reverse<T extends unknown[]> = T extends [infer H, ...infer R] ? [...Reverse<R>, H] : [];
type Arguments<F> = F extends (...all: infer P) => unknown ? P : never;
const taken: Arguments<(n: number) => void> = [1];
type Brand<T, B> = T & { readonly __brand: B };
type Paths<T> = T extends object ? { [K in keyof T & string]: K | `${K}.${Paths<T[K]>}` }[keyof T & string] : never;
type Optional<T, K extends keyof T> = Omit<T, K> & Partial<Pick<T, K>>;
type Mutable<T> = { -readonly [K in keyof T]: T[K] };
interface Config { name: string; port: number; db: { host: string; pool: { size: number } } }
interface Config { debug?: boolean }
interface Events { open: { id: string }; close: { code: number } }
type Event = { [K in keyof Events]: { type: K } & Events[K] }[keyof Events];
enum Color { Red, Green = 5, Blue }
enum Status { Open = "open", Done = "done" }
const enum Flag { A = 1 << 0, B = 1 << 1, Both = A | B }

const json: Json = { a: [1, { b: null }], c: "x" };
const badJson: Json = { a: [1, { b: undefined }] }; // error: mismatch
const expr: Expr = ["+", 1, ["*", 2, 3]];
const badExpr: Expr = ["-", 1, 2]; // error: mismatch
const trie: Trie = new Map();
trie.get("a")?.set("b", new Map());
const patch: DeepPartial<Config> = { db: { pool: {} } };
const badPatch: DeepPartial<Config> = { db: { pool: { size: "1" } } }; // error: mismatch
const getters: Getters<{ name: string }> = { getName: () => "a" };
const numeric: KeysOfType<{ a: number; b: string }, number> = "a";
const notNumeric: KeysOfType<{ a: number; b: string }, number> = "b"; // error: mismatch
const element: Element<string[]> = "a";
const param: Params<"/a/:id/b/:name"> = "name";
const noParam: Params<"/a/:id"> = "name"; // error: mismatch
const reversed: Reverse<[1, 2, 3]> = [3, 2, 1];
const id = "a" as Brand<string, "id">;
const unbranded: Brand<string, "id"> = "a"; // error: mismatch
const path: Paths<Config> = "db.pool.size";
const draft: Optional<Config, "db" | "port"> = { name: "a" };
const event: Event = { type: "close", code: 1 };
const wrongEvent: Event = { type: "open", code: 1 }; // error: excess-property
const key: `${"a" | "b"}-${number}` = `a-${1 + 1}`;
const tuple: [string, number?, ...boolean[]] = ["a", 1, true, false];
const short: [string, number] = ["a"]; // error: mismatch
const shared: readonly number[] = [1];
const unshared: number[] = shared; // error: mismatch
type Missing = Config["nope"]; // error: bad-index
type BadPick = Pick<Config, "nope">; // error: constraint
type NoArguments = Tree; // error: type-arguments
type Misspelt = Confg; // error: unknown-type

function flatten<T>(xs: Nested<T>[]): T[] { return xs.flatMap((x) => (Array.isArray(x) ? flatten(x) : [x])); }
function depth(v: Json): number {
  if (Array.isArray(v)) return 1 + Math.max(0, ...v.map(depth));
  if (v !== null && typeof v === "object") return 1 + Math.max(0, ...Object.values(v).map(depth));
  return 0;
}
function evaluate(e: Expr): number {
  if (typeof e === "number") return e;
  const [op, l, r] = e;
  return op === "+" ? evaluate(l) + evaluate(r) : evaluate(l) * evaluate(r);
}
function mapTree<T, U>(t: Tree<T>, f: (v: T) => U): Tree<U> { return { value: f(t.value), children: t.children.map((c) => mapTree(c, f)) }; }
function frozen(c: DeepReadonly<Config>, m: Mutable<Readonly<Config>>) { m.port = 1; c.db.host = "a"; } // error: read-only
class Emitter<E extends Record<string, any>> {
  private handlers: { [K in keyof E]?: Array<(payload: E[K]) => void> } = {};
  on<K extends keyof E>(name: K, handler: (payload: E[K]) => void): () => void {
    (this.handlers[name] ??= []).push(handler);
    return () => { this.handlers[name] = this.handlers[name]?.filter((h) => h !== handler); };
  }
  emit<K extends keyof E>(name: K, payload: E[K]) { this.handlers[name]?.forEach((h) => h(payload)); }
}
type Handlers = { [K in Event["type"]]: (e: Extract<Event, { type: K }>) => string };
const handlers: Handlers = { open: (e) => e.id, close: (e) => e.code.toFixed() };
type Validator<T> = (v: unknown) => v is T;
type Infer<S> = { [K in keyof S]: S[K] extends Validator<infer T> ? T : never };
function object<S extends Record<string, Validator<any>>>(shape: S): Validator<Infer<S>> {
  return (v): v is Infer<S> => typeof v === "object" && v !== null && Object.entries(shape).every(([k, f]) => f((v as any)[k]));
}
function combine<T>(makers: { [K in keyof T]: () => T[K] }): T {
  const out: any = {};
  for (const k in makers) out[k] = makers[k]();
  return out;
}
function deepMerge<T extends Record<string, any>>(base: T, over: DeepPartial<T>): T {
  const out: Record<string, any> = { ...base };
  for (const [k, v] of Object.entries(over as object)) out[k] = v && typeof v === "object" ? deepMerge(base[k], v) : v;
  return out as T;
}
function enums(c: Color, s: Status, n: number) {
  const names: Record<Status, string> = { [Status.Open]: "a", [Status.Done]: "b" };
  const lacking: Record<Status, string> = { [Status.Open]: "a" }; // error: mismatch
  Color[c].length + Color["Red"] + names[s].length;
  const k: keyof typeof Color = "Red";
  Object.values(Status).includes(s);
  Object.values(Status).map((v) => v.toUpperCase());
  let mask = Flag.A | Flag.B;
  mask &= ~Flag.A;
  c = n;
  s = "open"; // error: mismatch
  let state = Status.Open;
  state = Status.Done;
  const text: `${Status}` = "open";
  const cast = "open" as Status;
  if (c === Color.Purple) return 0; // error: unknown-property
  switch (c) { case Color.Red: return 1; case Color.Green: case Color.Blue: return 2; default: { const x: never = c; } }
}
function main() {
  const bus = new Emitter<Events>();
  bus.on("open", (e) => e.id.length);
  bus.emit("close", { id: "a" }); // error: excess-property
  flatten([1, [2, [3]]]);
  const isUser = object({ name: (v): v is string => typeof v === "string" });
  const value: unknown = 1;
  if (isUser(value)) value.name.length;
  combine({ a: () => 1, b: () => "x" }).b.length;
  mapTree({ value: 1, children: [] }, (v) => v + 1).value.toFixed();
}
