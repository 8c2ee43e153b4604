interface Order { id: string; region: "eu" | "us"; total: number; tags: string[]; note?: string }
const orders: Order[] = [];
function groupBy<T, K extends string | number>(items: readonly T[], key: (item: T) => K): Record<K, T[]> {
  const out = {} as Record<K, T[]>;
  for (const item of items) (out[key(item)] ??= []).push(item);
  return out;
}
function pick<T extends object, K extends keyof T>(o: T, ...keys: K[]): Pick<T, K> {
  const out = {} as Pick<T, K>;
  for (const k of keys) out[k] = o[k];
  return out;
}
function omit<T extends object, K extends keyof T>(o: T, key: K): Omit<T, K> {
  const { [key]: _, ...rest } = o;
  return rest;
}
function sortBy<T, K extends keyof T>(xs: T[], k: K) { return [...xs].sort((a, b) => (a[k] < b[k] ? -1 : a[k] > b[k] ? 1 : 0)); }
function sumOf<K extends string, T extends Record<K, number>>(xs: T[], k: K) { return xs.reduce((s, x) => s + x[k], 0); }
function mapValues<T, U>(o: Record<string, T>, f: (v: T, k: string) => U): Record<string, U> {
  return Object.fromEntries(Object.entries(o).map(([k, v]) => [k, f(v, k)]));
}
function memo<A extends unknown[], R>(f: (...args: A) => R): (...args: A) => R {
  const cache = new Map<string, R>();
  return (...args) => {
    const key = JSON.stringify(args);
    if (!cache.has(key)) cache.set(key, f(...args));
    return cache.get(key)!;
  };
}
function once<F extends (...args: any[]) => any>(f: F) { return (...args: Parameters<F>): ReturnType<F> => f(...args); }
function pipe<A, B, C>(f: (a: A) => B, g: (b: B) => C) { return (a: A) => g(f(a)); }
function zip<A, B>(a: A[], b: B[]): [A, B][] { return a.map((x, i) => [x, b[i]]); }
function partition<T>(xs: T[], p: (x: T) => boolean) {
  return xs.reduce<[T[], T[]]>(([yes, no], x) => (p(x) ? [[...yes, x], no] : [yes, [...no, x]]), [[], []]);
}
function chunk<T>(xs: T[], n: number): T[][] { return Array.from({ length: Math.ceil(xs.length / n) }, (_, i) => xs.slice(i * n, i * n + n)); }
function quick<T>(xs: T[], less: (a: T, b: T) => boolean): T[] {
  if (xs.length < 2) return xs;
  const [p, ...rest] = xs;
  return [...quick(rest.filter((x) => less(x, p)), less), p, ...quick(rest.filter((x) => !less(x, p)), (a, b) => less(a, b))];
}
function merge<T extends object>(a: T, b: Partial<T>): T { return { ...a, ...b }; }
function update<T, K extends keyof T>(o: T, k: K, v: T[K]): T { return { ...o, [k]: v }; }
function keys<T extends object>(o: T) { return Object.keys(o) as (keyof T)[]; }
function changed<T extends object>(a: T, b: T) {
  const out: Partial<T> = {};
  for (const k in a) if (a[k] !== b[k]) out[k] = b[k];
  for (const k of keys(a)) out[k] = a[k];
  return out;
}
function table<R>(spec: { rows: R[]; cell: (r: R) => string; footer?(rows: R[]): string }) { return spec.rows.map(spec.cell); }
function staged<A, B>(s: { make: (n: number) => A; use: (a: A) => B }) { return s.use(s.make(1)); }
function literal<const T>(x: T) { return x; }
const identity = <T,>(x: T) => x;
const twice: <T>(f: (x: T) => T) => (x: T) => T = (f) => (x) => f(f(x));

function uses() {
  groupBy(orders, (o) => o.region).eu[0].total;
  groupBy(orders, (o) => o.region).asia; // error: unknown-property
  pick(orders[0], "id", "total").total.toFixed();
  pick(orders[0], "id").total; // error: unknown-property
  pick(orders[0], "nope"); // error: mismatch
  omit(orders[0], "id").id; // error: unknown-property
  sortBy(orders, "total")[0].id;
  sumOf(orders, "total").toFixed();
  mapValues({ a: 1, b: 2 }, (v) => v * 2).a.toFixed();
  memo((a: number, b: string) => a + b.length)(1, "a").toFixed();
  memo((a: number) => a)("a"); // error: mismatch
  once((a: number) => "x")(1).length;
  pipe((n: number) => String(n), (s) => s.length)(1).toFixed();
  zip([1], ["a"]).map(([n, s]) => s.repeat(n));
  const [big, small] = partition(orders, (o) => o.total > 1);
  merge(orders[0], { total: 1 }).id;
  update(orders[0], "total", "1"); // error: mismatch
  table({ rows: orders, cell: (r) => r.id, footer(rows) { return rows[0].id; } });
  staged({ make: (n) => ({ n }), use: (a) => a.n }).toFixed();
  const first: "a" = literal(["a", "b"])[0];
  [1].map(identity)[0].toFixed();
  twice((n: number) => n + 1)(1).toFixed();
}
function builtins(text: string) {
  const byId = new Map(orders.map((o) => [o.id, o]));
  byId.get("a")?.total.toFixed();
  const totals: Map<string, number[]> = new Map();
  const regions: Set<"eu" | "us"> = new Set(["eu"]);
  const table: ReadonlyMap<string, "a" | "b"> = new Map([["x", "a"]]);
  const nested = new Map<string, Map<string, Set<number>>>([["a", new Map([["b", new Set()]])]]);
  const counts = orders.reduce((m, o) => m.set(o.id, (m.get(o.id) ?? 0) + 1), new Map<string, number>());
  const sums = orders.reduce((acc, o) => ({ ...acc, [o.region]: (acc[o.region] ?? 0) + o.total }), {} as Record<string, number>);
  const stats = orders.reduce((acc, o) => ({ n: acc.n + 1, max: Math.max(acc.max, o.total) }), { n: 0, max: -Infinity });
  const top = orders.reduce((a, b) => (a.total > b.total ? a : b));
  const maybe = orders.reduce<Order | null>((a, b) => (!a || b.total > a.total ? b : a), null);
  const all = orders.reduce((acc: string[], o) => acc.concat(o.tags), []);
  const bad = orders.reduce((acc, o) => { acc[o.id] = 1; return acc; }, {}); // error: bad-index
  const flat: string[] = orders.flatMap((o) => (o.note ? [o.note] : []));
  const mixed = orders.flatMap((o) => o.note ?? []);
  [[1, 2], [3]].flat().map((n) => n + 1);
  [...counts.entries()].sort(([, a], [, b]) => b - a).map(([k, v]) => `${k.trim()}${v.toFixed()}`);
  Array.from(counts, ([k, v]) => ({ k, v }))[0].v.toFixed();
  Array.from(new Set(text)).join("");
  const grid: number[][] = Array.from({ length: 3 }, () => Array(3).fill(0));
  const lists: number[][] = Array.from({ length: 3 }, () => []);
  const cells = new Array<boolean>(3).fill(false);
  Object.entries(sums).filter(([, v]) => v > 1).map(([k]) => k.length);
  Object.values(stats).map((v) => v.toFixed());
  Object.entries(orders[0]).map(([k, v]) => v);
  Object.groupBy(orders, (o) => o.region).eu?.length;
  Object.groupBy(orders, (o) => o.region).eu.length; // error: possibly-missing
  Map.groupBy(orders, (o) => o.total > 1).get(true);
  Object.entries(Object.groupBy(orders, (o) => o.id)).map(([k, v]) => v!.length);
  Object.assign({}, stats, { extra: 1 }).extra;
  Math.max(...orders.map((o) => o.total), 0);
  text.split(",").map(Number).filter(Number.isFinite).map(String).map(parseFloat);
  text.replace(/a/g, (m, p1, offset) => m + p1);
  text.replace(/a/g, (_: string, d: string) => d);
  for (const [, a, b] of text.matchAll(/(a)(b)/g)) a + b;
  const { year } = /(?<year>\d+)/.exec(text)?.groups ?? {};
  const [, name = "x"] = text.match(/(a)/) ?? [];
  const words = text.match(/\w+/g) || [];
  words.map((w) => w.length);
  const rows: Order[] = orders.map((o) => ({ ...o, region: "eu" }));
  const labels: ("hi" | "lo")[] = orders.map((o) => (o.total > 1 ? "hi" : "lo"));
  const pairs: [string, number][] = orders.map((o) => [o.id, o.total]);
  const sorted: [string, number][] = orders.map((o) => [o.id, o.total]).sort(); // error: mismatch
  const either = text ? [1] : ["a"];
  either.map((x) => String(x)).length + either.filter((x) => x).length;
  const frozen = Object.freeze({ a: 1, b: "x" });
  frozen.a = 2; // error: read-only
  counts.forEach((v, k) => v + k.length);
  counts.keys().map((k) => k.length).toArray()[0].toFixed();
  const next = counts.keys().next();
  if (!next.done) next.value.length;
  counts.delete(counts.keys().next().value!);
  structuredClone(orders)[0].id;
  JSON.stringify(orders, (k, v) => (k === "id" ? undefined : v), 2);
  orders.map((o) => o.total).includes("1"); // error: mismatch
}
function objects(flag: boolean, o: Order, extra?: { a: number }) {
  const one = { id: 1, ...(flag && { a: 1 }), ...(flag ? { b: 2 } : {}), ...extra };
  one.a?.toFixed(); one.b?.toFixed();
  const list = [{ a: 1 }, { a: 2, b: "x" }];
  list[0].b?.length;
  const outcome = flag ? { ok: true as const, n: 1 } : { ok: false as const, why: "x" };
  if (outcome.ok) outcome.n; else outcome.why;
  const { id, tags: [firstTag], note = "none", ...others } = o;
  note.length + others.total + firstTag.length;
  const counter = { n: 0, add(k = 1) { this.n += k; return this; }, get double() { return this.n * 2; } };
  counter.add().add(2).double.toFixed();
  counter.double = 1; // error: read-only
  const LEVELS = ["low", "high"] as const;
  const level: (typeof LEVELS)[number] = "low";
  LEVELS.push("x"); // error: unknown-property
  const handlers = { a: (n: number) => n, b: (n: number) => n * 2 } satisfies Record<string, (n: number) => number>;
  const ops: Record<string, (a: number, b: number) => number> = { "+": (a, b) => a + b, max: Math.max };
  for (const k of Object.keys(handlers) as (keyof typeof handlers)[]) handlers[k](1);
  let [x, y] = [1, "a"];
  [x, y] = [x + 1, y + "b"];
  const xs = [1, 2];
  [xs[0], xs[1]] = [xs[1], xs[0]];
  for (const [dx, dy] of [[0, 1], [1, 0]]) dx + dy;
  const options = ({ limit = 10, name = "x" } = {}) => limit + name.length;
  options({ limit: 1 });
  const fib = (n: number): number => (n < 2 ? n : fib(n - 1) + fib(n - 2));
  (() => id.length)();
  ((n) => n + 1)(2);
  const tag = (parts: TemplateStringsArray, ...values: unknown[]) => parts.raw.join("") + parts[0];
  tag`a${1}`.length;
  String.raw`a${1}`;
}
function over(x: string): string;
function over(x: number, y?: number): number;
function over(x: string | number, y = 0) { return x; }
function main() { over("a").length; over(1).toFixed(); over(true); } // error: mismatch
