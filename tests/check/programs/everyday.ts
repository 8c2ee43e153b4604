type Row = Record<string, string>;
type Cell = string | number | boolean | null;
interface Task { id: string; deps: string[]; owner?: { name: string; team?: string | null }; due: Date | null; status: "todo" | "doing" | "done" }
const TRANSITIONS: Record<Task["status"], readonly Task["status"][]> = { todo: ["doing"], doing: ["done", "todo"], done: [] };
const LIMITS = { free: 1, pro: 10 } as const;
const DIRECTIONS = [[0, 1], [1, 0]] as const;
let cache: Map<string, number> | undefined;
var legacy = 1;

function lookup(key: string) { cache ??= new Map(); return cache.get(key) ?? later.length + legacy; }
const later = [1, 2];
function isPlan(s: string): s is keyof typeof LIMITS { return s in LIMITS; }
function parseCsv(text: string): Row[] {
  const [header, ...lines] = text.trim().split(/\r?\n/).map((l) => l.split(",").map((c) => c.trim()));
  return lines.map((cells) => Object.fromEntries(header.map((h, i) => [h, cells[i] ?? ""])));
}
function coerce(v: string): Cell { return v === "" ? null : v === "true" ? true : isNaN(+v) ? v : +v; }
function topo(tasks: Task[]) {
  const state: Record<string, 0 | 1 | 2> = {};
  const order: string[] = [];
  const visit = (id: string, path: string[] = []): void => {
    if (state[id] === 2) return;
    if (state[id] === 1) throw new Error([...path, id].join());
    state[id] = 1;
    tasks.find((t) => t.id === id)?.deps.forEach((d) => visit(d, [...path, id]));
    state[id] = 2;
    order.push(id);
  };
  tasks.forEach((t) => visit(t.id));
  return order;
}
function bfs(grid: string[]) {
  const queue: [number, number, number][] = [[0, 0, 0]];
  const seen = new Set([`0,0`]);
  while (queue.length) {
    const [r, c, d] = queue.shift()!;
    for (const [dr, dc] of DIRECTIONS) {
      const nr = r + dr, nc = c + dc;
      if (grid[nr]?.[nc] !== "." || seen.has(`${nr},${nc}`)) continue;
      queue.push([nr, nc, d + 1]);
    }
  }
  return -1;
}
type Token = { type: "num"; value: number } | { type: "op"; value: "+" | "-" } | { type: "end" };
class Parser {
  private pos = 0;
  private current: Token | undefined;
  constructor(private tokens: Token[]) {}
  private peek() { return this.tokens[this.pos]; }
  private expect<K extends Token["type"]>(type: K): Extract<Token, { type: K }> {
    const t = this.tokens[this.pos++];
    if (t.type !== type) throw new SyntaxError(`expected ${type}, got ${t.type}`);
    return t as Extract<Token, { type: K }>;
  }
  sum(): number {
    let left = this.expect("num").value;
    for (let t = this.peek(); t.type === "op"; t = this.peek()) left += t.value === "+" ? 1 : -1;
    if (this.current?.type === "num") left += this.current.value;
    return left;
  }
}
function tokenize(s: string) {
  const tokens: Token[] = [];
  for (const ch of s) {
    if (ch === "+" || ch === "-") tokens.push({ type: "op", value: ch });
    else if (ch >= "0" && ch <= "9") tokens.push({ type: "num", value: +ch });
  }
  return tokens;
}
function setPath(root: Record<string, any>, path: string, value: unknown) {
  let node = root;
  const parts = path.split(".");
  for (const p of parts.slice(0, -1)) node = node[p] ??= {};
  node[parts.at(-1)!] = value;
  return path.split(".").reduce((o, k) => o?.[k], root);
}
function getPath(root: unknown, path: string): unknown {
  return path.split(".").reduce<unknown>((o, k) => (o && typeof o === "object" ? (o as Record<string, unknown>)[k] : undefined), root);
}
function isRecord(v: unknown): v is Record<string, unknown> { return typeof v === "object" && v !== null && !Array.isArray(v); }
function equal(a: unknown, b: unknown): boolean {
  if (a === b) return true;
  if (typeof a !== typeof b || a === null || b === null) return false;
  if (Array.isArray(a) && Array.isArray(b)) return a.length === b.length && a.every((x, i) => equal(x, b[i]));
  if (a instanceof Date && b instanceof Date) return +a === +b;
  if (isRecord(a) && isRecord(b)) return Object.keys(a).every((k) => equal(a[k], b[k]));
  return false;
}
function clone<T>(v: T): T {
  if (Array.isArray(v)) return v.map(clone) as T;
  if (v instanceof Date) return new Date(v) as T;
  if (v && typeof v === "object") return Object.fromEntries(Object.entries(v).map(([k, x]) => [k, clone(x)])) as T;
  return v;
}
function deepFreeze<T extends object>(o: T): Readonly<T> {
  for (const v of Object.values(o)) if (typeof v === "object" && v) deepFreeze(v);
  return Object.freeze(o);
}
function compact<T>(xs: (T | null | undefined)[]): T[] { return xs.filter((x): x is T => x != null); }
function defined<T>(xs: T[]) { return xs.filter((x): x is NonNullable<T> => x !== null && x !== undefined); }
function maxBy<T>(xs: Iterable<T>, score: (x: T) => number): T | undefined {
  let best: T | undefined, top = -Infinity;
  for (const x of xs) { const s = score(x); if (s > top) [best, top] = [x, s]; }
  return best;
}
function countBy<T, K extends PropertyKey>(xs: T[], f: (x: T) => K) {
  return xs.reduce((acc, x) => { const k = f(x); acc[k] = (acc[k] ?? 0) + 1; return acc; }, {} as Partial<Record<K, number>>);
}
function tally<K extends string>(keys: readonly K[]) {
  const out = {} as Record<K, number>;
  for (const k of keys) out[k] = (out[k] || 0) + 1;
  for (const k of keys) out[k]++;
  return Object.entries(out) as [K, number][];
}
function by<T>(...fs: ((x: T) => string | number)[]) {
  return (a: T, b: T) => { for (const f of fs) { const x = f(a), y = f(b); if (x !== y) return x < y ? -1 : 1; } return 0; };
}
function retry<T>(f: (attempt: number) => T, { attempts = 3, onError }: { attempts?: number; onError?: (e: unknown) => void } = {}): T {
  let last: unknown;
  for (let i = 0; i < attempts; i++) { try { return f(i); } catch (e) { last = e; onError?.(e); } }
  throw last;
}
type Result<T> = { ok: true; value: T } | { ok: false; error: string };
const ok = <T>(value: T): Result<T> => ({ ok: true, value });
const err = (error: string): Result<never> => ({ ok: false, error });
function andThen<T, U>(r: Result<T>, f: (v: T) => Result<U>): Result<U> { return r.ok ? f(r.value) : r; }
function attempt<T>(f: () => T): Result<T> { try { return ok(f()); } catch (e) { return err(e instanceof Error ? e.message : String(e)); } }
type Reducer<S, A> = (state: S, action: A) => S;
function store<S, A extends { type: string }>(reduce: Reducer<S, A>, state: S) {
  const listeners = new Set<(s: S) => void>();
  return { get state() { return state; }, dispatch(a: A) { state = reduce(state, a); listeners.forEach((l) => l(state)); }, subscribe: (l: (s: S) => void) => (listeners.add(l), () => listeners.delete(l)) };
}
type P<T> = (s: string, i: number) => [T, number] | null;
const lit = (t: string): P<string> => (s, i) => (s.startsWith(t, i) ? [t, i + t.length] : null);
const mapP = <A, B>(p: P<A>, f: (a: A) => B): P<B> => (s, i) => { const r = p(s, i); return r && [f(r[0]), r[1]]; };
const alt = <T>(...ps: P<T>[]): P<T> => (s, i) => ps.reduce<[T, number] | null>((r, p) => r ?? p(s, i), null);
const seq = <T extends unknown[]>(...ps: { [K in keyof T]: P<T[K]> }): P<T> => (s, i) => [ps.map((p) => p(s, i)) as T, i];
const curry = <A, B extends unknown[], R>(f: (a: A, ...rest: B) => R, a: A) => (...rest: B) => f(a, ...rest);
const compose = <T>(...fs: Array<(x: T) => T>) => (x: T) => fs.reduceRight((v, f) => f(v), x);
interface TreeNode { key: number; left?: TreeNode; right?: TreeNode }
function insert(n: TreeNode | undefined, key: number): TreeNode {
  if (!n) return { key };
  const side = key < n.key ? "left" : "right";
  n[side] = insert(n[side], key);
  return n;
}
function inorder(root?: TreeNode) {
  const stack: TreeNode[] = [], out: number[] = [];
  let n = root;
  while (n || stack.length) { while (n) { stack.push(n); n = n.left; } n = stack.pop()!; out.push(n.key); n = n.right; }
  return out;
}
function range(n: number): Iterable<number> { return Array(n).keys(); }
function summary(tasks: Task[], plan: string, raw: any) {
  const byOwner: { [name: string]: { n: number; ids: string[] } } = {};
  for (const { owner, id, due } of tasks) {
    const entry = (byOwner[owner?.name ?? "none"] ||= { n: 0, ids: [] });
    entry.n += due && due < new Date() ? 1 : 0;
    entry.ids.push(id);
  }
  const limit = isPlan(plan) ? LIMITS[plan] : 0;
  let status: Task["status"] = "todo";
  for (const next of TRANSITIONS[status]) status = next;
  const late = tasks.filter((t): t is Task & { due: Date } => t.due !== null).sort((a, b) => a.due.getTime() - b.due.getTime());
  const results = tasks.map((t) => (t.due ? ok(t.due) : err("none")));
  const failures = results.filter((r) => !r.ok).map((r) => r.error);
  const sorted = tasks.toSorted(by((t) => t.status, (t) => t.deps.length));
  const chained = andThen(ok(1), (n) => (n > 1 ? ok(String(n)) : err("small")));
  const counter = store((n: number, a: { type: "add"; by: number } | { type: "reset" }) => (a.type === "add" ? n + a.by : 0), 0);
  counter.dispatch({ type: "add", by: 1 });
  const pairs = mapP(seq(lit("a"), mapP(lit("1"), Number)), ([a, n]) => a.repeat(n));
  const items = raw.items.map((x: any) => x.id);
  const when = Temporal.PlainDate.from("2024-01-01").add({ days: 1 }).until("2024-03-01", { largestUnit: "day" }).days;
  const money = (1).toLocaleString("en-US", { style: "currency", currency: "USD" });
  const query = new URLSearchParams({ a: "1" }).toString() + new URL("https://a.test").hostname;
  const bytes = [...new TextEncoder().encode("a")].map((b) => b.toString(16)).join("") + new Uint8Array([1])[0];
  const matrix = [[1, 2], [3, 4]];
  const turned = matrix[0].map((_, c) => matrix.map((r) => r[c]));
  const best = maxBy(new Map([["a", 1]]), ([, n]) => n)?.[0];
  const flags = { a: true, b: false };
  (Object.keys(flags) as Array<keyof typeof flags>).forEach((k) => (flags[k] = !flags[k]));
  let big = 1n;
  for (let i = 1n; i < 5n; i++) big *= i;
  const parts = [plan && `plan ${plan}`, limit > 1 && "many", null].filter(Boolean).join();
  const table = [["a", 1], ["b", 2]].map((r) => r.join());
  const nested = tasks.reduce<Record<string, Record<string, Task[]>>>((acc, t) => { ((acc[t.status] ??= {})[t.id] ??= []).push(t); return acc; }, {});
  const merged = tasks.map((t) => t.deps).reduce((a, b) => a.concat(b), []);
  const sum = Object.values(countBy(tasks, (t) => t.status)).reduce((a, b) => a + b, 0);
  const unique = tasks.map((t) => t.owner?.team).filter((t, i, all) => t && all.indexOf(t) === i);
  return { late, failures, n: counter.state.toFixed(), c: chained.ok && chained.value.length, best, add: curry((a: number, b: string) => a + b, 1)("x").length };
}
export const main = () => summary([], "free", {});
