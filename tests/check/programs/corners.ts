interface Item { id: string; qty: number; price?: number; meta?: Record<string, string | undefined> }
interface Page<T> { items: T[]; next: string | null }
interface Dict<V> { [key: string]: V }
interface Callable { (n: number): string; label: string }
type Action = { type: "set"; key: string; value: number } | { type: "del" | "touch"; key: string } | { type?: undefined; raw: string };
const items: Item[] = [];
function page(cursor?: string | null): Page<Item> { return { items, next: cursor ?? null }; }
function paging() {
  const all: Item[] = [];
  let cursor: string | null = null;
  do {
    const current: Page<Item> = page(cursor);
    all.push(...current.items);
    cursor = current.next;
  } while (cursor !== null);
  let token: string | undefined;
  while (true) { const { items, next }: Page<Item> = page(token); if (!next) break; token = next; }
  return all;
}
function act(a: Action) {
  if (!a.type) return a.raw;
  if (a.type === "del") return a.key;
  if (a.type === "touch") return a.key;
  switch (a.type) { case "set": return a.value; }
}
function byTruth(r: { error: string; data?: undefined } | { error?: undefined; data: number[] }) {
  if (r.error !== undefined) return r.error;
  return r.data.length;
}
function validate(n: number) {
  if (n < 0) return { error: "negative" };
  return { value: n };
}
function usesValidate() {
  const v = validate(1);
  if ("error" in v) return v.error;
  const w = validate(2);
  if (w.error) return w.error;
  const { error, value } = validate(3);
  return v.value + (value ?? 0);
}
function literals(flag: boolean, n: number) {
  const mode = flag ? "a" : "b";
  const wanted: "a" | "b" = mode;
  let loose = mode;
  loose = "c";
  const sign = n < 0 ? -1 : 1;
  const direction: 1 | -1 = sign;
  const grade = (n: number) => (n > 1 ? "A" : "B");
  const grades: Record<"A" | "B", number> = { A: 0, B: 0 };
  grades[grade(n)]++;
  function level(n: number) { if (n > 1) return "hi"; return "lo"; }
  const counts = { hi: 0, lo: 0 };
  counts[level(n)] += 1;
  const rows = items.map((i) => ({ ...i, level: level(i.qty) }));
  rows.forEach((r) => counts[r.level]++); // error: bad-index
  for (const k of ["hi", "lo"] as const) counts[k]--;
  for (const k of ["hi", "lo"]) counts[k]--; // error: bad-index
  const names = { 1: "one", 2: "two" };
  names[1].length;
  const byNumber: Record<number, string> = { 1: "a" };
  for (const k in byNumber) byNumber[k].length;
  for (const i in items) items[i].id;
  const text = ({ a: "x", b: "y" } as Record<string, string>)[mode] ?? { a: 1, b: 2 }[mode];
}
function spreads(o: Partial<Item>, d: Dict<number>, extra: Item | null) {
  const defaults = { id: "a", qty: 1 };
  const full: Item = { ...defaults, ...o };
  const required: Required<Pick<Item, "id" | "qty">> = { ...defaults };
  const more: Dict<number> = { ...d, a: 1, ...d };
  const copy = { ...d };
  copy["x"] = copy.y + 1;
  const either: Partial<Item> = { ...extra };
  const { a, ...rest } = d;
  rest.b.toFixed();
  const tuple = [1, "a"] as [number, string];
  const longer: [number, string, boolean] = [...tuple, true];
  ((n: number, s: string) => s)(...tuple);
  const chars = [..."abc", ...new Set([1])];
  const [head, ...tail] = longer;
  tail[1] === true;
  const [y, m, day] = "1-2-3".split("-").map(Number);
  new Date(Date.UTC(y, m, day));
  String.fromCharCode(...new Uint8Array(1));
}
function functions(f?: (n: number) => number, g: (() => void) | null = null) {
  const chosen = f ?? ((n) => n);
  const other = f || ((n: number) => n * 2);
  chosen(1).toFixed() + other(1).toFixed();
  g?.();
  g && g();
  const add = (a: number, b: number) => a + b;
  add.call(null, 1, 2) + add.apply(null, [1, 2]) + add.length;
  add.bind(null, 1)(2);
  const steps = [(s: string) => s.trim(), (s: string) => s.toUpperCase()];
  steps.reduce((s, step) => step(s), "a").length;
  const rules = [{ test: (i: Item) => i.qty > 1, why: "a" }, { test: (i: Item) => !i.price, why: "b" }];
  rules.filter((r) => r.test(items[0])).map((r) => r.why);
  const table = { a: () => 1, b: (n?: number) => "x" };
  for (const k of ["a", "b"] as const) table[k]();
  const callable: Callable = Object.assign((n: number) => "a", { label: "b" });
  const done: () => void = () => items.push(items[0]);
  const named = function loop(n: number): number { return n ? loop(n - 1) : 0; };
  function counter() { return counter.calls++; }
  counter.calls = 0;
  const maybe = (): number | undefined => { if (f) return 1; };
  const lazy = <T,>(make: () => T) => { let v: T | undefined; return () => (v ??= make()); };
  lazy(() => 1)().toFixed();
  items.forEach((i) => { if (!i.qty) return; i.qty--; });
  items.map((i) => { if (i.qty) return i.id; }).map((x) => x?.length);
  items.sort((a, b) => Number(a.qty > 1) - Number(b.qty > 1) || a.id.localeCompare(b.id));
}
function numbers(raw: any, u: unknown, i: Item) {
  const n: number = raw.a + 1;
  const s = raw as Item[];
  for (const x of raw) x.y;
  for (const [k, v] of Object.entries(raw)) String(v);
  for (const [k, v] of Object.entries<number>(raw)) v + 1;
  const { a, b: [c] } = raw;
  new Set(raw).size + new Map(raw).size + Array.from(raw).length;
  const ids: string[] = [...new Set<string>(raw.ids)];
  items[raw].id;
  i[raw as keyof Item];
  (i as any).x = 1;
  (i as unknown as Dict<string>).x = "a";
  const value = (u as { a?: { b?: number } } | null)?.a?.b ?? 0;
  `${u}` + String(u) + Number(u) + JSON.stringify(u) + (u ? 1 : 0);
  u === 1 || u == null;
  const present = u ?? "x";
  if (typeof raw === "string") raw.length;
  if (Array.isArray(raw)) raw.map((x) => x);
  if (i.meta?.["a"]) i.meta["a"].length;
  if (i.price != null && i.price > 0) i.price.toFixed();
  if (typeof i.price === "number") i.price.toFixed();
  if ((i.price ?? 0) > 1) i.qty;
  if (Number.isFinite(i.price)) i.price!.toFixed();
  i.price = (i.price ?? 0) + 1;
  i.price.toFixed();
  i.price += 1;
  delete i.price;
  i.price = undefined;
  i.price = 1;
  const counts: Dict<number> = {};
  counts.a!++;
  counts[i.id]! += 1;
  delete counts[i.id];
  delete counts.a;
  items.length = 0;
}
function scopes(n: number) {
  for (var i = 0; i < n; i++) { var last = i; }
  var i = 2;
  { const n = "shadow"; n.length; }
  switch (n) { case 1: { const a = 1; break; } case 2: const b = 2; default: n++; }
  type Local<T> = { v: T };
  interface Inner { a: Local<number> }
  const inner: Inner = { a: { v: helper() } };
  function helper() { return limit; }
  const limit = 3;
  let a, b;
  a = b = 1;
  let result: string;
  switch (n) { case 1: result = "a"; break; default: result = "b"; }
  let text: string;
  for (;;) { text = "a"; if (n) break; }
  block: { if (n) break block; n++; }
  return result + text + a.toFixed() + i;
}
const CONFIG = { retries: 3, hosts: ["a"], nested: { on: true } };
type Config = typeof CONFIG;
type Host = Config["hosts"][number];
type Summary = ReturnType<typeof validate>;
function configure(over: Partial<Config> = {}, key: keyof Config = "retries"): Config { return { ...CONFIG, ...over }; }
function setting<K extends keyof Config>(key: K, value: Config[K]) { CONFIG[key] = value; return CONFIG[key]; }
function pluck<T, K extends keyof T>(xs: T[], k: K): T[K][] { return xs.map((x) => x[k]); }
function index<T, K extends keyof T>(xs: T[], k: K) { const m = new Map<T[K], T[]>(); for (const x of xs) m.set(x[k], [...(m.get(x[k]) ?? []), x]); return m; }
function total<T>(xs: T[], k: { [K in keyof T]: T[K] extends number ? K : never }[keyof T]) { return xs.reduce((s, x) => s + (x[k] as number), 0); }
function entries<T extends object>(o: T) { return Object.entries(o) as { [K in keyof T]: [K, T[K]] }[keyof T][]; }
function withId<T extends { id: string }>(x: T) { const { id, ...rest } = x; return { ...rest, key: id, n: x["id"].length }; }
function label<T extends { id: string }>(x: T): T & { label: string } { return { ...x, label: x.id }; }
function first<T extends readonly unknown[]>(xs: T): T[number] | undefined { return xs[0]; }
function oneOf<T extends string>(v: string, allowed: readonly T[]): v is T { return (allowed as readonly string[]).includes(v); }
function has<K extends string>(o: object, k: K): o is Record<K, unknown> { return k in o; }
function get<T extends Record<string, unknown>>(o: T, k: string) { return o[k]; }
function mapKeys<T extends Record<string, number>>(o: T) { const out = {} as { [K in keyof T]: string }; for (const k in o) out[k] = o[k].toFixed(); return out; }
function fill<T>(n: number, v: T): T[][] { return Array.from({ length: n }, () => Array<T>(n).fill(v)); }
function invert<K extends string, V extends string>(o: Record<K, V>) { const out = {} as Record<V, K>; for (const k in o) out[o[k]] = k; return out; }
function orElse<T>(v: T | null | undefined, d: T): T { return v ?? d; }
function upsert<K, V>(m: Map<K, V>, k: K, make: () => V): V { let v = m.get(k); if (v === undefined) m.set(k, (v = make())); return v; }
function main() {
  setting("retries", 1).toFixed();
  pluck(items, "qty")[0].toFixed();
  index(items, "id").get("a")?.[0].qty;
  total(items, "qty");
  for (const [k, v] of entries({ a: 1, b: "x" })) if (k === "a") v.toFixed();
  withId(items[0]).qty + label(items[0]).label;
  const s: string = "a";
  if (oneOf(s, ["a", "b"])) { const t: "a" | "b" = s; }
  const o: object = {};
  if (has(o, "a")) o.a;
  fill(1, 0)[0][0] = 5;
  fill<string | null>(1, null)[0][0] = "a";
  orElse(items[0].price, 0).toFixed();
  upsert(new Map<string, number[]>(), "a", () => []).push(1);
  upsert(new Map<string, Set<number>>(), "a", () => new Set()).add(1);
  upsert(new Map<string, { n: number; kind: "a" | "b" }>(), "a", () => ({ n: 0, kind: "a" as const })).n++;
  const m = new Map<string, number[]>();
  (m.get("a") ?? m.set("a", []).get("a")!).push(1);
  (m.get("a") || []).push(1);
  const set = new Map<string, Set<string>>().get("a") ?? new Set();
  set.add("a");
  const empty: Iterator<number> = { next: () => ({ done: true, value: undefined }) };
  const xs: (string | number)[] = [1].concat([2]);
  const mixed = [1, "a", null].filter((x) => typeof x === "number")[0].toFixed();
  const pairs = new Map<string, string | number>([["a", 1], ["b", "c"]]);
  const objects = new Map([["a", { n: 1 }], ["b", { n: 2, extra: true }]]);
  const sets = [new Set([1])].reduce((a, b) => new Set([...a].filter((x) => b.has(x))));
  const longest = ["a"].reduce((a, b) => (b.length > a.length ? b : a), "");
  const every = [true].reduce((a, b) => a && b, true);
  const any = items.reduce((a, b) => a || b.qty > 1, false);
  const [lo, hi] = [1].reduce(([l, h], x) => [Math.min(l, x), Math.max(h, x)], [Infinity, -Infinity]);
  const grouped = items.reduce((acc: Record<string, Item[]>, i) => { (acc[i.id] ||= []).push(i); return acc; }, {});
  const bigger = [1n].reduce((a, b) => a + b, 0n);
}
