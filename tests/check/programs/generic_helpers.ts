interface User { id: number; name: string; email?: string; role: "admin" | "member"; tags: string[]; boss: User | null }
const users: User[] = [];
function pipe<A, B, C>(f: (a: A) => B, g: (b: B) => C): (a: A) => C { return (a) => g(f(a)); }
const box = <T>(value: T) => ({ value });
const list = <T>(value: T) => [value];
const identity = <T>(value: T): T => value;
function memo<A extends unknown[], R>(f: (...args: A) => R): (...args: A) => R { return (...args) => f(...args); }
function higherOrder() {
  const boxed = pipe(list, box); const n: number = boxed(1).value[0];
  const same = memo(identity); const s: string = same("a");
  const len = pipe((s: string) => s.length, (n) => n.toFixed()); len("a").trim();
  const values: number[] = [1].map(box).map((b) => b.value);
  const curry = <A, B, C>(f: (a: A, b: B) => C) => (a: A) => (b: B) => f(a, b); curry((a: number, b: string) => b.repeat(a))(1)("x").trim();
  const flow = <T>(...fs: Array<(x: T) => T>) => (x: T) => fs.reduce((v, f) => f(v), x); flow<string>((s) => s.trim(), (s) => s + "!")("a");
  const prop = <T, K extends keyof T>(key: K) => (o: T) => o[key]; users.map(prop("name")).map((x) => x.trim());
  const by = <T>(f: (x: T) => number) => (a: T, b: T) => f(a) - f(b); users.sort(by((u) => u.id));
  const not = <T>(f: (x: T) => boolean) => (x: T) => !f(x); users.filter(not((u) => u.id > 1));
  const has = <K extends string>(key: K) => <T extends Record<K, unknown>>(o: T) => o[key]; has("id")(users[0]).toFixed();
  const mapWith = <T, U>(f: (x: T) => U) => (xs: T[]) => xs.map(f); pipe((s: string) => s.split(""), mapWith((c) => c.length))("a")[0].toFixed();
  function once<F extends (...args: any[]) => any>(f: F): F { let r: ReturnType<F>; return ((...args: Parameters<F>) => (r ??= f(...args))) as F; }
  function wrap<F extends (...args: any[]) => any>(f: F) { return function (this: unknown, ...args: Parameters<F>): ReturnType<F> { return f.apply(this, args); }; }
  function timed<F extends (...args: never[]) => unknown>(f: F, ...args: Parameters<F>) { return f(...args); }
  function partial<A, R extends unknown[], O>(f: (a: A, ...r: R) => O, a: A) { return (...r: R) => f(a, ...r); } partial((a: number, b: string) => b, 1)("x").trim();
}
function seeds() {
  users.reduce((acc, u) => ({ ...acc, [u.name]: u.id }), {});
  users.reduce((acc, u) => ({ ...acc, [u.role]: (acc[u.role] ?? 0) + 1 }), {} as Record<User["role"], number>).admin.toFixed();
  users.reduce((m, u) => m.set(u.id, u), new Map<number, User>()).get(1)?.name;
  users.reduce((m, u) => m.set(u.id, u), new Map()).get(1).name;
  users.reduce<[User[], User[]]>(([a, b], u) => (u.boss ? [[...a, u], b] : [a, [...b, u]]), [[], []]);
  users.reduce((best, u) => (!best || u.id > best.id ? u : best), null as User | null)?.id;
  users.reduce((best, u) => (u.id > best.id ? u : best)).id;
  users.reduce((s, u) => ({ n: s.n + 1, ids: [...s.ids, u.id] }), { n: 0, ids: [] as number[] }).ids;
  users.reduce((ok, u) => ok && u.id > 0, true);
  users.reduce((s, u) => s + BigInt(u.id), 0n);
  [[1], [2]].reduce((a, b) => a.concat(b), []);
  const m = new Map(users.map((u) => [u.id, u])); m.get(1)!.name;
  const m2 = new Map(Object.entries({ a: 1 }).map(([k, v]) => [v, k] as const)); m2.get(1)?.trim();
  const m3 = new Map([...m].filter(([, u]) => u.id).sort(([a], [b]) => a - b)); m3.get(1)?.name;
  const m4: Map<string, User["role"][]> = new Map(users.map((u) => [u.name, []]));
  const m5 = new Map([["a", { x: 1 }], ["b", { x: 2, y: 1 }]]); m5.get("a")?.x;
  const m6 = new Map(users.flatMap((u) => u.tags.map((t) => [t, u]))); m6.get("a")?.id;
  const m7 = new Map([...m, [3, users[0]]]); m7.get(1)?.id;
  const o = Object.fromEntries(users.map((u) => [u.name, u.id])); o.x.toFixed();
  const o2: Record<string, number> = Object.fromEntries(Object.entries(o).filter(([, v]) => v > 1));
  const g = Object.groupBy(users, (u) => u.role); g.admin?.length; Object.entries(g).map(([k, v]) => k + v.length);
  const g2 = Object.groupBy(users, ({ id }) => (id > 1 ? "big" : "small")); g2.big?.[0].id;
  const g3 = Map.groupBy(users, (u) => u.boss); g3.get(null)?.length;
  Object.entries(Object.groupBy(users, (u) => u.name)).map(([k, v]) => v!.length);
  Array.from({ length: 3 }, (_, i) => i).map((i) => i.toFixed());
  Array.from(m, ([id, u]) => ({ id, u }))[0].u.name;
  const grid: ("x" | "o" | null)[][] = Array.from({ length: 3 }, () => Array(3).fill(null));
  users.flatMap((u) => (u.email ? [u.email] : []))[0].trim(); users.flatMap((u) => u.email ?? [])[0].trim();
  [[1, [2]], [3]].flat(2)[0].toFixed(); [[1], null].flat()[0]?.toFixed();
  Object.assign({}, users[0], { extra: 1 }).extra.toFixed();
  const set: Set<User["role"]> = new Set(["admin"]); const ro: ReadonlySet<string> = set; const rm: ReadonlyMap<number, User> = m;
  Object.freeze({ a: "x" }).a satisfies "x";
  Object.values(users[0]).length; Object.entries(users).map(([i, u]) => i + u.id);
}
function pick<T extends object, K extends keyof T>(o: T, ...keys: K[]): Pick<T, K> { const r = {} as Pick<T, K>; for (const k of keys) r[k] = o[k]; return r; }
function omit<T extends object, K extends keyof T>(o: T, keys: K[]): Omit<T, K> { const r = { ...o }; for (const k of keys) delete r[k]; return r; }
function omitOne<T, K extends keyof T>(o: T, k: K): Omit<T, K> { const { [k]: _, ...rest } = o; return rest; }
function mapValues<T extends object, U>(o: T, f: (v: T[keyof T], k: keyof T) => U) { const r = {} as { [K in keyof T]: U }; for (const k in o) r[k] = f(o[k], k); return r; }
function mapRecord<K extends string, V, U>(o: Record<K, V>, f: (v: V) => U): Record<K, U> { return Object.fromEntries(Object.entries<V>(o).map(([k, v]) => [k, f(v)])) as Record<K, U>; }
function diff<T extends object>(a: T, b: T): Partial<T> { const r: Partial<T> = {}; for (const k of Object.keys(a) as (keyof T)[]) if (a[k] !== b[k]) r[k] = b[k]; return r; }
function patch<T>(a: T, b: Partial<T>): T { const r = { ...a }; for (const k in b) { const v = b[k]; if (v !== undefined) r[k] = v; } return { ...r, ...b }; }
function patch2<T>(a: T, b: Partial<T>) { for (const k in b) a[k] = b[k]!; for (const k in b) a[k] = b[k] ?? a[k]; }
function setOne<T, K extends keyof T>(o: T, k: K, v: T[K]): T { return { ...o, [k]: v }; }
function sumBy<T extends Record<K, number>, K extends keyof T>(xs: T[], k: K) { return xs.reduce((s, x) => s + x[k], 0); }
function sumOf<K extends string>(xs: Record<K, number>[], k: K) { let s = 0; for (const x of xs) s += x[k]; return s; }
function sortBy<T>(xs: readonly T[], k: keyof T) { return [...xs].sort((a, b) => (a[k] < b[k] ? -1 : a[k] > b[k] ? 1 : 0)); }
function sortKey<T, K>(xs: T[], f: (x: T) => K) { return xs.toSorted((a, b) => (f(a) < f(b) ? -1 : 1)); }
function compare<T>(a: T, b: T, k: keyof T) { const x = a[k], y = b[k]; if (typeof x === "string" && typeof y === "string") return x.localeCompare(y); return typeof x === "number" && typeof y === "number" ? x - y : 0; }
function groupBy<T, K extends PropertyKey>(xs: T[], f: (x: T) => K) { return xs.reduce((g, x) => { (g[f(x)] ||= []).push(x); return g; }, {} as Record<K, T[]>); }
function countBy<T, K extends string>(xs: T[], f: (x: T) => K) { const r: Partial<Record<K, number>> = {}; for (const x of xs) { const k = f(x); r[k] = (r[k] ?? 0) + 1; } return r; }
function indexBy<T extends { id: string | number }>(xs: T[]) { const r = new Map<T["id"], T>(); for (const x of xs) r.set(x.id, x); return r; }
function idOf<T extends { id: number }>(x: T): T["id"] { return x.id; }
function idOf2<T extends { id: number }>(x: T): T["id"] { const { id } = x; return x["id"]; }
function withId<T extends object>(x: T): T & { id: number } { return { ...x, id: 1 }; }
function create<T extends { id: number }>(x: Omit<T, "id">): T { return { ...x, id: 1 } as T; }
function strip<T extends { id: number }>(x: T): Omit<T, "id"> { const { id, ...rest } = x; return rest; }
function touch<T extends { at: number }>(x: T): T { x.at = 1; x.at++; return { ...x, at: 2 }; }
function keysOf<T extends object>(o: T) { return Object.keys(o) as Array<keyof T & string>; }
function label<T>(k: keyof T & string, j: Extract<keyof T, string>) { return k.toUpperCase() + j.length + `${k}`; }
function entries<T extends object>(o: T) { return Object.entries(o) as { [K in keyof T]: [K, T[K]] }[keyof T][]; }
function matches<T extends object>(x: T, q: Partial<T>) { return Object.entries(q).every(([k, v]) => x[k as keyof T] === v); }
function hasKey<T extends object>(o: T, k: PropertyKey): k is keyof T { return k in o; }
function oneOf<T extends readonly string[]>(xs: T, v: string): v is T[number] { return xs.includes(v); }
function first<T extends readonly unknown[]>(xs: T): T[number] { return xs[0]; }
function head<T extends [unknown, ...unknown[]]>(xs: T): T[0] { return xs[0]; }
function nonNull<T>(x: T): NonNullable<T> { if (x == null) throw new Error(); return x; }
function nonNull2<T>(x: T | null | undefined): T { if (x === null || x === undefined) throw new Error(); return x; }
function lazy<T>(d: T | (() => T)): T { return typeof d === "function" ? (d as () => T)() : d; }
function toArray<T>(x: T | T[]): T[] { return Array.isArray(x) ? x : [x]; }
function flatten<T>(xs: (T | T[])[]): T[] { return xs.flatMap((x) => x); }
function clone<T>(x: T): T { if (Array.isArray(x)) return x.map(clone) as T; if (x && typeof x === "object") return Object.fromEntries(Object.entries(x).map(([k, v]) => [k, clone(v)])) as T; return x; }
function freeze<T>(x: T): Readonly<T> { for (const v of Object.values(x as object)) freeze(v); return Object.freeze(x); }
function merge<T extends Record<string, any>>(a: T, b: Partial<T>): T { const r: Record<string, any> = { ...a }; for (const k in b) r[k] = b[k]; return r as T; }
function zip<T extends unknown[][]>(...xs: T): { [K in keyof T]: T[K][number] }[] { return xs[0].map((_, i) => xs.map((x) => x[i])) as any; }
function concat<A extends readonly unknown[], B extends readonly unknown[]>(a: A, b: B): [...A, ...B] { return [...a, ...b]; }
function tail<H, R extends unknown[]>([, ...r]: [H, ...R]): R { return r; }
function tuple<T extends unknown[]>(...xs: T) { return xs; }
function table<const T extends readonly { name: string }[]>(xs: T): T[number]["name"] { return xs[0].name; }
function all<T extends readonly (() => unknown)[]>(fs: [...T]) { return fs.map((f) => f()) as { [K in keyof T]: ReturnType<T[K]> }; }
function invert<K extends string, V extends string>(o: Record<K, V>) { const r = {} as Record<V, K>; for (const k in o) r[o[k]] = k; return r; }
function uses() {
  pick(users[0], "id", "name").name.trim(); omit(users[0], ["id"]).name; mapValues({ a: 1 }, (v) => v + 1).a.toFixed();
  mapRecord({ a: 1, b: 2 }, (v) => `${v}`).b.trim(); sumBy(users, "id"); sumOf(users, "id");
  groupBy(users, (u) => u.role).admin[0].id; countBy(users, (u) => (u.id ? "a" : "b")).a?.toFixed();
  zip([1], ["a"]).map(([n, s]) => n.toFixed() + s.trim());
  concat([1] as const, ["a"] as const)[1].trim(); tail([1, "a", true])[0].trim(); tuple(1, "a")[1].trim();
  const t: "a" | "b" = table([{ name: "a" }, { name: "b" }]);
  const [x, y] = all([() => 1, () => "a"]); x.toFixed(); y.trim();
  const k: "a" = invert({ a: "x" } as const).x;
  for (const [key, v] of entries({ a: 1, b: "x" })) if (key === "a") v.toFixed();
  toArray("a")[0].trim(); toArray(["a"])[0].trim(); flatten([1, [2]])[0].toFixed();
  patch(users[0], { role: "admin" }); diff(users[0], users[1]).id?.toFixed(); setOne(users[0], "role", "admin");
  pick(users[0], "nope"); // error: mismatch
  setOne(users[0], "role", "root"); // error: mismatch
  sumBy(users, "name"); // error: mismatch
  patch(users[0], { nmae: "x" }); // error: excess-property
}
type Events = { add: { id: number }; remove: string; tick: void };
class Emitter<E extends Record<string, unknown>> {
  private handlers: { [K in keyof E]?: Array<(p: E[K]) => void> } = {};
  on<K extends keyof E>(k: K, h: (p: E[K]) => void): this { (this.handlers[k] ??= []).push(h); return this; }
  on2<K extends keyof E>(k: K, h: (p: E[K]) => void) { if (!this.handlers[k]) this.handlers[k] = []; this.handlers[k]!.push(h); }
  off<K extends keyof E>(k: K, h: (p: E[K]) => void) { this.handlers[k] = this.handlers[k]?.filter((x) => x !== h); }
  emit<K extends keyof E>(k: K, p: E[K]) { for (const h of this.handlers[k] ?? []) h(p); this.handlers[k]?.forEach((h) => h(p)); }
}
new Emitter<Events>().on("add", (p) => p.id).on("remove", (p) => p.trim()).emit("tick", undefined);
class Builder<T extends object = {}> {
  constructor(private v: T = {} as T) {}
  with<K extends string, V>(k: K, v: V) { return new Builder({ ...this.v, [k]: v } as T & Record<K, V>); }
  build(): { [K in keyof T]: T[K] } { return this.v; }
}
new Builder().with("a", 1).with("b", "x").build().b.trim();
type Shapes = { circle: { r: number }; square: { s: number } };
type Shape<K extends keyof Shapes = keyof Shapes> = { [P in K]: { kind: P } & Shapes[P] }[K];
const areas: { [K in keyof Shapes]: (s: Shape<K>) => number } = { circle: (s) => s.r, square: (s) => s.s };
function area<K extends keyof Shapes>(s: Shape<K>) { return areas[s.kind](s); }
area({ kind: "circle", r: 1 });
type Result<T, E = string> = { ok: true; value: T } | { ok: false; error: E };
const ok = <T>(value: T): Result<T, never> => ({ ok: true, value });
const err = <E>(error: E): Result<never, E> => ({ ok: false, error });
function andThen<T, U, E>(r: Result<T, E>, f: (v: T) => Result<U, E>): Result<U, E> { return r.ok ? f(r.value) : r; }
function parse(s: string): Result<number, "empty" | "nan"> { return s ? andThen(ok(s), (t) => (isNaN(+t) ? err("nan") : ok(+t))) : err("empty"); }
const chained = andThen(parse("1"), (n) => (n > 0 ? ok(`${n}`) : err("nan"))); if (chained.ok) chained.value.trim();
interface Schema<T> { parse(v: unknown): T }
type Infer<S> = S extends Schema<infer T> ? T : never;
const str = (): Schema<string> => ({ parse: String });
const arr = <T>(s: Schema<T>): Schema<T[]> => ({ parse: (v) => (v as unknown[]).map(s.parse) });
const obj = <S extends Record<string, Schema<any>>>(s: S): Schema<{ [K in keyof S]: Infer<S[K]> }> => ({ parse: (v) => v as any });
const obj2 = <T>(s: { [K in keyof T]: Schema<T[K]> }): Schema<T> => ({ parse(v) { const r = {} as T; for (const k in s) r[k] = s[k].parse(v); return r; } });
obj({ a: str(), b: arr(obj({ c: str() })) }).parse(1).b[0].c.trim(); obj2({ a: arr(str()) }).parse(1).a[0].trim();
function store<S, A extends Record<string, (s: S, p: any) => S>>(c: { state: S; actions: A }) { return c.actions; }
store({ state: { n: 0 }, actions: { inc: (s, by: number) => ({ n: s.n + by }) } }).inc({ n: 1 }, 2);
function task<T, U>(c: { load: () => T; use: (x: T) => U; done?: (u: U) => void }) {} task({ load: () => 1, use: (x) => x.toFixed(), done: (u) => u.trim() });
function task2<T>(c: { load(n: number): T; use(x: T): void }) {} task2({ load(n) { return n; }, use(x) { x.toFixed(); } });
function machine<S extends string>(c: { initial: NoInfer<S>; states: Record<S, { next?: NoInfer<S> }> }) {} machine({ initial: "a", states: { a: { next: "b" }, b: {} } });
function ofKind<K extends Shape["kind"]>(xs: Shape[], k: K) { return xs.filter((x): x is Extract<Shape, { kind: K }> => x.kind === k); } ofKind([], "circle")[0].r;
function make<T>(C: new (...a: any[]) => T, x: unknown): T | null { return x instanceof C ? x : new C(); } make(Builder, 1)?.build();
function main() {}
