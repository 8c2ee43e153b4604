interface Row { id: string; n: number; ok: boolean; kind: "a" | "b"; tags?: string[]; parent?: Row | null }
interface Totals { sum: number; all: boolean; kind: "a" | "b"; worst: Row | null; ids: string[] }
const rows: Row[] = [];
const table: Record<string, Row> = {};
function defaultsThatNeverApply(k: string, line: string) {
  const first = rows[0] || null;
  const found = table[k] ?? null;
  const cell = line.split(",")[1] ?? undefined;
  const name = table[k]?.id ?? null;
  return first.id + found.id + cell.length + name.length;
}
function seeded(): Totals {
  return rows.reduce<Totals>((t, r) => ({ ...t, sum: t.sum + r.n, worst: r }), { sum: 0, all: true, kind: "a", worst: null, ids: [] });
}
function hinted(): { sum: number; all: boolean } {
  return rows.reduce((t, r) => ({ sum: t.sum + r.n, all: t.all && r.ok }), { sum: 0, all: true }); // error: mismatch
}
function hintedFlag(): boolean { return rows.reduce((all, r) => all && r.ok, true); }
function hintedList(): string[] { return rows.reduce((ids, r) => [...ids, r.id], [] as string[]); }
function hintedMap(): Map<string, number> { return rows.reduce((m, r) => m.set(r.id, r.n), new Map()); }
function hintedUnion(): number | string { return rows.reduce((s, r) => s + r.n, 0); }
function hintedOptional(): Row[] | undefined { return rows.map((r) => ({ ...r, kind: r.ok ? "a" : "b" })); }
function hintedNested(): Record<string, [string, number][]> { return Object.fromEntries(rows.map((r) => [r.id, [[r.id, r.n]]])); }
function hintedIterable(): Iterable<[string, number]> { return rows.map((r) => [r.id, r.n]); }
function hintedSet(): ReadonlySet<"a" | "b"> { return new Set(rows.map((r) => r.kind)); }
function hintedFlat(): { kind: "x"; n: number }[] { return rows.flatMap((r) => (r.ok ? [{ kind: "x", n: r.n }] : [])); }
function hintedFrom(): [number, number][] { return Array.from({ length: 2 }, (_, i) => [i, i]); }
function hintedWide(): unknown[] { return rows.map((r) => r.id).sort().slice(0, 1); }
function hintedObject(): object { return rows.reduce((acc, r) => ({ ...acc, [r.id]: r.n }), {}); }
function hintedRecord(): Record<string, number> { return rows.reduce((acc, r) => ({ ...acc, [r.id]: r.n }), {}); }
function hintedEntries(): Record<string, string> { return Object.fromEntries(new URLSearchParams("a=b")); }
function hintedFill(): (Row | null)[] { return new Array(3).fill(null); }
function hintedEmpty(): Map<string, Row[]> { return new Map(rows.map((r) => [r.id, []])); }
function unhinted() {
  const lists = new Map(rows.map((r) => [r.id, [] as Row[]]));
  const pairs = Object.fromEntries(rows.map((r) => [r.id, { n: r.n }]));
  const loose = rows.map((r) => [r.id, r.n]);
  const any = Object.fromEntries(loose);
  const ordered = Object.entries(pairs).sort((a, b) => b[1].n - a[1].n).map(([id, { n }], i) => ({ id, n, rank: i + 1 }));
  const optional = rows.map((r) => (r.ok ? { id: r.id } : null)).filter((x) => x !== null)[0].id;
  const variants = rows.map((r) => { if (r.ok) return { id: r.id, n: 1 }; return { id: r.id, why: "x" }; });
  variants.filter((v) => v.why).map((v) => v.n ?? 0);
  const merged = [...rows.map((r) => ({ id: r.id })), ...variants].map((x) => x.id);
  const nothing = [].concat();
  const start = rows.length ? rows : [];
  start.push(rows[0]);
  const tags = rows.flatMap((r) => r.tags ?? []).concat(rows[0].tags || []);
  const keyed = { [rows[0].id]: 1 }["a"];
  const sizes = [new Set([1]), new Map([[1, 2]])].map((c) => c.size);
  const dates = [new Date()].sort((a, b) => +a - +b).map((d) => d.valueOf());
  const text = [1, 2].map((n) => n.toString()).join().split("").reverse().at(0)?.toUpperCase() ?? "";
  for (const [i, r] of rows.entries()) i + r.n;
  for (const r of Object.values(table)) for (const t of r.tags ?? []) t.length;
  for (const [id, list] of lists) list.push(table[id]);
  for (const x of rows.length ? [1] : ["a"]) String(x);
  for (const { id, parent: { n } = { n: 0 } } of [{ id: "a", parent: { n: 1 } }]) id.length + n;
}
function walks(start: Row) {
  let depth = 0;
  for (let r: Row | null | undefined = start; r; r = r.parent) depth += r.n;
  let at = start;
  while (at.parent) at = at.parent;
  let previous: Row | undefined;
  for (const r of rows) { if (previous && previous.n > r.n) depth++; previous = r; }
  let open: { from: number; to?: number } | null = null;
  const spans = [];
  for (const r of rows) {
    if (r.ok && !open) open = { from: r.n };
    else if (!r.ok && open) { open.to = r.n; spans.push(open); open = null; }
  }
  if (open) spans.push(open);
  let quote: '"' | "'" | null = null, escaped = false;
  for (const ch of "abc") {
    if (escaped) escaped = false;
    else if (quote) { if (ch === quote) quote = null; else if (ch === "\\") escaped = true; }
    else if (ch === '"' || ch === "'") quote = ch;
  }
  let mode: "idle" | "run" | "stop" = "idle";
  for (const r of rows) for (const t of r.tags ?? []) {
    switch (mode) { case "idle": mode = "run"; continue; case "run": if (t) mode = "stop"; break; case "stop": return 0; }
  }
  let changed = true;
  while (changed) { changed = false; for (const r of rows) if (r.ok) changed = true; }
  let last: Error | undefined;
  for (let i = 0; i < 3; i++) { try { return 1; } catch (e) { last = e as Error; } finally { depth++; } }
  return spans[0].from + (last?.message.length ?? 0);
}
class Machine {
  state: "a" | "b" | "c" = "a";
  private cache: Map<string, number> | null = null;
  private readonly options: Required<{ depth?: number; name?: string }>;
  static readonly KINDS = ["a", "b"] as const;
  static from(state: (typeof Machine.KINDS)[number]): Machine { return Object.assign(new Machine(), { state }); }
  constructor(options: { depth?: number; name?: string } = {}) { this.options = { depth: 1, name: "a", ...options }; }
  get values() { if (!this.cache) this.cache = new Map(); return this.cache; }
  step() {
    const { state } = this;
    if (state === "a") this.state = "b";
    if (this.state === "b") this.run(state);
    this.values.forEach((v, k) => this.run(k), this);
    return [1].map(this.twice, this).concat([1].map(this.twice.bind(this)));
  }
  private twice(n: number) { return n * 2; }
  run(_: string): void {}
  toJSON() { const { cache, ...rest } = this; return { state: this.state }; }
  clone(): this { return structuredClone(this); }
  is(other: unknown): other is Machine { return other instanceof Machine && other.options.depth === this.options.depth; }
  read<K extends "state">(key: K) { return this[key]; }
  write(key: "state", value: this["state"]) { this[key] = value; }
}
interface Visitor<R> { num(n: number): R; add(l: Tree, r: Tree): R }
interface Tree { accept<R>(v: Visitor<R>): R }
class Num implements Tree { constructor(private n: number) {} accept<R>(v: Visitor<R>) { return v.num(this.n); } }
const evaluator: Visitor<number> = { num: (n) => n, add(l, r) { return l.accept(this) + r.accept(evaluator); } };
interface Comparable<T> { compareTo(other: T): number }
function largest<T extends Comparable<T>>(xs: T[]) { return xs.reduce((a, b) => (a.compareTo(b) > 0 ? a : b)); }
class Money implements Comparable<Money> { constructor(readonly cents: number) {} compareTo(o: Money) { return this.cents - o.cents; } }
class Query<T, R = T> {
  constructor(private readonly source: () => R[]) {}
  static of<T>(xs: T[]) { return new Query<T>(() => xs); }
  where(p: (r: R) => boolean) { return new Query<T, R>(() => this.source().filter(p)); }
  select<K extends keyof R>(...keys: K[]) { return new Query<T, Pick<R, K>>(() => this.source()); }
  map<U>(f: (r: R) => U): Query<T, U> { return new Query(() => this.source().map(f)); }
  join<U extends object>(other: U[]) { return new Query<T, R & U>(() => this.source().flatMap((r) => other.map((o) => ({ ...r, ...o })))); }
  run() { return this.source(); }
}
class Builder<T extends object = {}> {
  constructor(private value: T) {}
  add<K extends string, V>(key: K, v: V) { return new Builder({ ...this.value, [key]: v } as T & Record<K, V>); }
  build(): T { return this.value; }
}
type Middleware<C> = (context: C, next: () => void) => void;
function chain<C>(steps: Middleware<C>[]) { return (c: C) => { const at = (i: number): void => steps[i]?.(c, () => at(i + 1)); at(0); }; }
type Schema = { type: "string"; min?: number } | { type: "array"; items: Schema } | { type: "object"; fields: Record<string, Schema> };
const schema: Schema = { type: "object", fields: { a: { type: "array", items: { type: "string", min: 1 } } } };
type Column<T> = { [K in keyof T]: { key: K; show?: (v: T[K]) => string } }[keyof T];
const columns: Column<{ id: string; n: number }>[] = [{ key: "id", show: (v) => v.trim() }, { key: "n", show: (v) => v.toFixed() }];
type Rule = { on: "text"; test: (v: string) => boolean } | { on: "number"; test: (v: number) => boolean };
const rules: Rule[] = [{ on: "text", test: (v) => v.length > 0 }, { on: "number", test: (v) => v > 0 }];
enum Op { Push, Pop }
type Instruction = { op: Op.Push; run: (n: number) => void } | { op: Op.Pop; run: (s: string) => void };
const program: Instruction[] = [{ op: Op.Push, run: (n) => n.toFixed() }, { op: Op.Pop, run: (s) => s.trim() }];
function match<T extends { type: string }, R>(v: T, cases: { [K in T["type"]]: (v: Extract<T, { type: K }>) => R }): R { return (cases as any)[v.type](v); }
function pipe<A, B>(a: A, f: (a: A) => B): B;
function pipe<A, B, C>(a: A, f: (a: A) => B, g: (b: B) => C): C;
function pipe(a: unknown, ...fs: ((x: any) => unknown)[]) { return fs.reduce((v, f) => f(v), a); }
const mapAll = <T, U>(f: (x: T) => U) => (xs: T[]) => xs.map(f);
function main() {
  largest([new Money(1)]).cents;
  new Num(1).accept({ num: (n) => [n], add: () => [] }).length;
  Query.of(rows).where((r) => r.ok).join([{ extra: 1 }]).select("id", "extra").map((r) => r.extra).run()[0].toFixed();
  new Builder({}).add("a", 1).add("b", "x").build().b.length;
  chain<{ n: number }>([(c, next) => { c.n++; next(); }])({ n: 1 });
  match(schema as Schema, { string: (s) => s.min ?? 0, array: (a) => a.items.type.length, object: () => 0 });
  pipe(rows, (rs) => rs.map((r) => r.n), (ns) => ns.length).toFixed();
  pipe(rows, mapAll((r) => r.id), mapAll((s) => s.length))[0].toFixed();
  for (const i of program) if (i.op === Op.Push) i.run(1);
}
