interface Options { retries?: number; backoff?: { base: number; max?: number }; onRetry?(n: number): void; headers?: Record<string, string> }
interface Stats { total: number; [key: string]: number }
interface Circle { kind: "circle"; r: number }
interface Rect { kind: "rect"; w: number; h: number }
interface Group { kind: "group"; children: Figure[] }
type Figure = Circle | Rect | Group;
type Base = { id: string; at?: number };
type Message = Base & ({ type: "text"; body: string } | { type: "reply"; to: Message; body: string } | { type: "ping" });
type DistributiveOmit<T, K extends PropertyKey> = T extends unknown ? Omit<T, K> : never;
type ValueOf<T> = T[keyof T];
type NonEmpty<T> = [T, ...T[]];
type Prettify<T> = { [K in keyof T]: T[K] } & {};
type FromSpec<S> = S extends "string" ? string : S extends "number" ? number : S extends readonly [infer E] ? FromSpec<E>[] : { -readonly [K in keyof S]: FromSpec<S[K]> };
const Role = { Admin: "admin", Guest: "guest" } as const;
type Role = ValueOf<typeof Role>;
const PRICES = [{ sku: "a", cents: 1 }, { sku: "b", cents: 2, sale: true }] as const satisfies readonly { sku: string; cents: number; sale?: boolean }[];
const ROUTES = { home: { path: "/", auth: false }, admin: { path: "/a", auth: true } } satisfies Record<string, { path: string; auth: boolean }>;
const UNITS: ReadonlyArray<readonly [unit: string, ms: number]> = [["h", 3600], ["m", 60]];
const DEFAULTS: Readonly<Required<Omit<Options, "onRetry">>> = Object.freeze({ retries: 1, backoff: { base: 1 }, headers: {} });

function configure({ retries = 3, backoff: { base, max = 10 } = { base: 1 }, onRetry, ...rest }: Options = {}) {
  onRetry?.(retries + max);
  const headers: Record<string, string> = { accept: "a", ...rest.headers, ...(retries ? { retry: String(retries) } : {}) };
  const stats: Stats = { total: 0 };
  stats.other = stats["total"] + 1;
  return { ...DEFAULTS, ...rest, headers };
}
const area = (f: Figure): number => f.kind === "circle" ? f.r : f.kind === "rect" ? f.w * f.h : f.children.map(area).reduce((a, b) => a + b, 0);
function scale(f: Figure, k: number): Figure {
  switch (f.kind) {
    case "circle": return { ...f, r: f.r * k };
    case "rect": return { ...f, w: f.w * k };
    case "group": return { ...f, children: f.children.map((c) => scale(c, k)) };
    default: throw new Error(`unknown ${(f as Figure).kind} ${f satisfies never}`);
  }
}
function post(draft: DistributiveOmit<Message, "id">): Message { return { ...draft, id: "1" }; }
function stamp(m: Message): Message { return { ...m, at: 1 }; }
function body(m: Message): string { return m.type === "reply" ? body(m.to) : "body" in m ? m.body : m.id; }
function ofKind<K extends Figure["kind"]>(all: Figure[], kind: K) { return all.filter((f): f is Extract<Figure, { kind: K }> => f.kind === kind); }
function isNonEmpty<T>(xs: T[]): xs is NonEmpty<T> { return xs.length > 0; }
function parse<const S>(spec: S, text: string): FromSpec<S> { return JSON.parse(text); }
function emptyOf<T extends Record<string, unknown[]>>(o: T): boolean { return Object.values(o).every((xs) => !xs.length); }
function sorter<T>(key: keyof T | ((x: T) => number), dir: "asc" | "desc" = "asc") {
  const get = typeof key === "function" ? key : (x: T) => Number(x[key]);
  return (a: T, b: T) => (get(a) - get(b)) * (dir === "asc" ? 1 : -1);
}
function toCsv<T extends object>(rows: T[], columns = Object.keys(rows[0] ?? {}) as (keyof T & string)[]) {
  return rows.map((r) => columns.map((c) => { const v = r[c]; return typeof v === "string" ? v.replace(/"/g, '""') : v instanceof Date ? v.toISOString() : String(v ?? ""); }).join());
}
function defaults<T extends object>(given: Partial<T>, fallback: T): T {
  const out = { ...fallback };
  for (const key of Object.keys(given) as (keyof T)[]) { const v = given[key]; if (v !== undefined) out[key] = v as T[keyof T]; }
  for (const key in given) out[key] = given[key] ?? fallback[key];
  return out;
}
function nest<T extends { id: string; parent?: string }>(flat: T[]) {
  type Node = T & { children: Node[] };
  const nodes = new Map<string, Node>(flat.map((x) => [x.id, { ...x, children: [] }]));
  const roots: Node[] = [];
  for (const n of nodes.values()) (n.parent ? nodes.get(n.parent)!.children : roots).push(n);
  return roots;
}
function permutations<T>(xs: readonly T[]): T[][] { return xs.length ? xs.flatMap((x, i) => permutations(xs.toSpliced(i, 1)).map((p) => [x, ...p])) : [[]]; }
function product<T>(...lists: T[][]) { return lists.reduce<T[][]>((acc, l) => acc.flatMap((a) => l.map((x) => [...a, x])), [[]]); }
function search<T>(xs: ArrayLike<T>, x: T, cmp: (a: T, b: T) => number = (a, b) => (a < b ? -1 : a > b ? 1 : 0)) { return cmp(xs[xs.length >> 1], x); }
function unique<T, K = T>(xs: T[], key: (x: T) => K = (x) => x as unknown as K) { return [...new Map(xs.map((x) => [key(x), x])).values()]; }
function sizeOf(v: string | unknown[] | Map<unknown, unknown> | Set<unknown> | Record<string, unknown> | null) {
  if (v == null) return 0;
  if (typeof v === "string" || Array.isArray(v)) return v.length;
  return v instanceof Map || v instanceof Set ? v.size : Object.keys(v).length;
}
function matches(p: string | RegExp | ((s: string) => boolean), s: string) { return typeof p === "string" ? s === p : p instanceof RegExp ? p.test(s) : p(s); }
function toDate(v: Date | string | number) { return v instanceof Date ? v : new Date(v); }
function messageOf(e: unknown) {
  if (typeof e === "object" && e && "code" in e && "detail" in e && Array.isArray(e.detail)) return `${e.code}${e.detail.length}`;
  if (e instanceof Error && "status" in e && e.status === 404) return e.message;
  if (e instanceof Error && e.cause instanceof Error) return e.cause.message;
  return (e as { message?: string })?.message ?? String(e);
}
function bothOrNeither(a?: number, b?: number) {
  if (a === undefined && b === undefined) return 0;
  if (a === undefined || b === undefined) return a ?? b ?? 0;
  return a === b ? a : a - b;
}
function onFlag(flag: boolean, n: 1 | 2 | 3): string {
  if (n !== 1 && n !== 2) { const three: 3 = n; }
  switch (flag) { case true: return "y"; case false: return "n"; }
}
class Store<S extends object> {
  #state: S;
  #history: Readonly<S>[] = [];
  static #count = 0;
  constructor(initial: S) { this.#state = { ...initial }; Store.#count++; }
  get(): S;
  get<K extends keyof S>(key: K): S[K];
  get(key?: keyof S) { return key === undefined ? this.#state : this.#state[key]; }
  set(change: Partial<S> | ((s: S) => Partial<S>)) {
    this.#history.push(this.#state);
    this.#state = { ...this.#state, ...(typeof change === "function" ? change(this.#state) : change) };
  }
  undo() { this.#state = this.#history.pop() ?? this.#state; }
}
class Lru<K, V> {
  private readonly map = new Map<K, { value: V; until: number }>();
  constructor(readonly limit = 10, private evicted?: (key: K, value: V) => void) {}
  put(key: K, value: V) {
    if (this.map.size >= this.limit) { const [[k, old]] = this.map; this.evicted?.(k, old.value); this.map.delete(k); }
    const oldest = this.map.keys().next().value;
    if (oldest !== undefined) this.map.delete(oldest);
    this.map.set(key, { value, until: Date.now() });
  }
}
class Trie { children: Record<string, Trie> = {}; end = false; add(w: string) { let n: Trie = this; for (const c of w) n = n.children[c] ??= new Trie(); n.end = true; } }
class Dice implements Iterator<number> { next(): IteratorResult<number> { return { done: false, value: 4 }; } }
function specialCases(u: unknown, maybe?: string[], table?: Record<string, number>, list?: Stats[]) {
  for (const [k, v] of Object.entries(table ?? {})) k.length + v;
  for (const v of Object.values(table || {})) v.toFixed();
  new Set(maybe).has("a") && new Set(maybe ?? []).has("a") && [...(maybe ?? [])][0].length;
  new Map(list?.map((s) => [s.total, s])).get(1)?.total;
  Math.max(...(list?.map((s) => s.total) ?? [0]));
  const first: { total: number } = [{ total: 1, extra: 2 }][0]; // error: mismatch
  const picked: { total: number } | undefined = [{ total: 1, extra: 2 }].find((x) => x.extra);
  const { total = 0 } = list?.[0] ?? {};
  const [head = ""] = maybe ?? [];
  if (maybe) { const copy: typeof maybe = [...maybe]; copy.length; }
  const results = [];
  results.push({ n: total });
  type Result = (typeof results)[number];
  const one: Result = { n: 1 };
  let later: string | undefined;
  later = "a";
  [1].forEach(() => later.length);
  const { text }: { text: string | null } = { text: "a" };
  const nested = maybe && maybe.length > 0 && maybe[0];
  if (nested) nested.length + maybe.length; // error: possibly-missing
  const size = maybe?.length;
  if (size) size.toFixed();
  const count = (maybe?.length ?? 0) > 0 ? maybe!.length : 0;
  if (maybe?.length === 1 || maybe?.[0] === "a") maybe.length;
  if (!maybe || !table) return;
  [maybe, table] = [[...maybe], { ...table }];
  return maybe.length + table.a + head.length + (u as number[]).length;
}
function main() {
  const role: Role = Role.Admin;
  (Object.values(Role) as string[]).includes(role);
  PRICES.find((p) => p.sku === "b")?.cents.toFixed();
  PRICES.map((p) => ("sale" in p ? 0 : p.cents)).reduce<number>((a, b) => a + b, 0);
  Object.entries(ROUTES).filter(([, r]) => r.auth).map(([name, r]) => name + r.path);
  UNITS.map(([unit, ms]) => unit + ms).length + UNITS.toReversed()[0][1];
  post({ type: "text", body: "a" });
  ofKind([], "rect")[0].w;
  const xs = [1];
  if (isNonEmpty(xs)) xs[0].toFixed(); else xs.length;
  parse({ a: "string", b: ["number"] }, "").b[0].toFixed();
  [{ n: 1 }].sort(sorter("n")).sort(sorter((x) => x.n, "desc"));
  nest([{ id: "a", n: 1 }])[0].children[0].n;
  unique([{ id: 1 }], (x) => x.id)[0].id + unique([1])[0] + search("abc", "a") + search(new Uint8Array(1), 1);
  const store = new Store({ n: 1, tags: [] as string[], on: false });
  store.set((s) => ({ n: s.n + 1, on: true }));
  store.get("n").toFixed() + store.get().tags.length;
  new Lru<string, number>(1, (k, v) => k.length + v).put("a", 1);
  const pretty: Prettify<Base & { n: number }> = { id: "a", n: 1 };
  const { 0: zero, length } = "abc";
  const [[a, b = 0], { c }] = [[1, 2], { c: "x" }];
  const template = "a{x}".replace(/\{(\w+)\}/g, (_, key: keyof typeof pretty) => String(pretty[key]));
  const escaped = "a".replace(/[&<]/g, (ch) => ({ "&": "&amp;", "<": "&lt;" })[ch]!);
  const lookup = ({ a: 1, b: 2 } as const)[role === "admin" ? "a" : "b"];
  return [new Date(2020, 1).toLocaleDateString("en-US", { month: "short" }), BigInt(a + b) ** 2n, Number.parseFloat(c)];
}
