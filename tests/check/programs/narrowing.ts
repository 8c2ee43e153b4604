type Shape = { kind: "circle"; r: number } | { kind: "square"; side: number } | { kind: "line" };
type Result<T, E = Error> = { ok: true; value: T } | { ok: false; error: E };
interface Link { value: number; next: Link | null }
function fail(message: string): never { throw new Error(message); }
function unreachable(x: never): never { throw new Error(String(x)); }

function area(s: Shape): number {
  switch (s.kind) {
    case "circle": return s.r ** 2;
    case "square": return s.side ** 2;
    case "line": return 0;
  }
}
function afterSwitch(s: Shape) {
  switch (s.kind) {
    case "circle":
    case "square": return "r" in s ? s.r : s.side;
    case "line": return 0;
  }
  unreachable(s);
}
function ifChain(s: Shape) {
  if (s.kind === "circle") return s.r;
  else if (s.kind === "square") return s.side;
  else if (s.kind === "line") return 0;
  return unreachable(s);
}
function incomplete(s: Shape): number { // error: missing-return
  switch (s.kind) {
    case "circle": return s.side; // error: unknown-property
    case "square": return 1;
  }
}
function unwrap<T>(r: Result<T>): T {
  if (!r.ok) throw r.error;
  return r.value;
}
function destructured(a: { type: "n"; payload: number } | { type: "s"; payload: string }) {
  const { type, payload } = a;
  if (type === "n") return payload.toFixed();
  return payload.toUpperCase();
}
function inParameters({ type, payload }: { type: "n"; payload: number } | { type: "s"; payload: string }) {
  switch (type) { case "n": return payload + 1; default: return payload.length; }
}
function pair(r: [true, number] | [false, string]) {
  const [ok, v] = r;
  return ok ? v * 2 : v.length;
}
function aliased(s: Shape, x: string | number | undefined) {
  const isCircle = s.kind === "circle";
  const { kind } = s;
  const hasX = x !== undefined && typeof x !== "string";
  if (isCircle) s.r;
  if (kind === "square") s.side;
  if (hasX) x.toFixed();
  if (!hasX) x.toFixed(); // error: possibly-missing
}
function loops(head: Link | null) {
  let best: Link | null = null;
  for (let n = head; n; n = n.next) if (!best || n.value > best.value) best = n;
  let previous: Link | null = null;
  let current = head;
  while (current !== null) {
    const next: Link | null = current.next;
    current.next = previous;
    previous = current;
    current = next;
  }
  let last: string | undefined = "a";
  for (const i of [1, 2]) { last.length; last = undefined; } // error: possibly-missing
  let found = false;
  for (const i of [1, 2]) { if (found === true) break; found = true; }
  let state: "a" | "b" | "c" = "a";
  do { if (state === "c") break; state = state === "a" ? "b" : "c"; } while (true);
  return best?.value ?? previous?.value;
}
function labelled(rows: (number | null)[][]) {
  let hit: number | undefined;
  outer: for (const row of rows) {
    for (const cell of row) {
      if (cell === null) continue outer;
      if (cell > 1) { hit = cell; break outer; }
    }
  }
  return hit.toFixed(); // error: possibly-missing
}
function chains(o?: { a?: { b: string; f?: () => number }; list?: string[] }) {
  if (o?.a?.b === "x") o.a.b.length;
  if (o?.a) o.a.b;
  if (o?.list?.length) o.list[0];
  if (o?.a?.b !== undefined) o.a.b.length;
  if (typeof o?.a?.b === "string") o.a.b.length;
  if (o?.a?.b !== "x") o.a; // error: possibly-missing
  if (o?.a?.f?.()) o.a.f();
  if (o?.list?.includes("a")) o.list.length;
  if (!o?.a) return;
  o.a.f?.().toFixed();
  o.a.f(); // error: possibly-missing
}
function unknowns(v: unknown) {
  if (typeof v === "object" && v !== null && "id" in v && typeof v.id === "string") v.id.length;
  if (v && typeof v === "object" && !Array.isArray(v)) Object.keys(v);
  if (Array.isArray(v)) v.length;
  if (v instanceof Error) v.message;
  if (v instanceof Map) v.get(1);
  if (typeof v === "function") v();
  if (v === "a" || v === 1) String(v);
  if (typeof v === "object") Object.keys(v); // error: mismatch
  switch (typeof v) { case "string": return v.length; case "number": return v; case "bigint": return Number(v); }
  return v.length; // error: unknown-value
}
function closures(x: string | undefined, items: string[]) {
  if (!x) return;
  items.map((i) => i + x.length);
  let y = items.find(Boolean);
  if (y) items.forEach(() => y.length);
  let z = items.at(0);
  if (z) items.forEach(() => z.length); // error: possibly-missing
  z = undefined;
  let seen: string | null = null;
  const note = () => { if (seen) seen.length; seen = "a"; };
}
function paths(o: { v: string | null; inner: { n?: number } }, r: Record<string, number[] | undefined>, k: string) {
  if (o.v !== null) o.v.length;
  if (o.inner.n) { o.inner.n + 1; o.inner = {}; o.inner.n + 1; } // error: possibly-missing
  o.v = "a";
  o.v.length;
  if (r[k]) r[k].push(1);
  if (!r[k]) r[k] = [];
  r[k].push(2);
  (r["x"] ??= []).push(1);
  r.y ||= [];
  r.y.push(1);
  o.inner.n ??= 1;
  o.inner.n++;
}
function isText(v: unknown): v is string { return typeof v === "string"; }
function check(v: unknown, message = ""): asserts v { if (!v) fail(message); }
function present<T>(v: T): asserts v is NonNullable<T> { if (v == null) fail("absent"); }
function guards(a: string | number, b?: string, c?: number, list: (string | null | undefined)[] = []) {
  if (!isText(a)) a.toFixed();
  check(b);
  b.length;
  present(c);
  c.toFixed();
  list.filter((x) => x != null).map((x) => x.length);
  list.filter((x): x is string => !!x).map((x) => x.length);
  list.filter(isText)[0].length;
  list.filter(Boolean).map((x) => x.length); // error: possibly-missing
  list.filter((x) => !!x).map((x) => x.length); // error: possibly-missing
  if (list.every(isText)) list[0].length;
  const shapes: Shape[] = [];
  shapes.filter((s) => s.kind === "circle").map((s) => s.r);
  return shapes.find((s) => s.kind === "square")?.side;
}
function attempts(text: string) {
  let n: number;
  try { n = Number(text); } catch { return 0; }
  let m: number;
  try { m = Number(text); } catch { }
  let o: string | null = null;
  try { o = text; } finally { if (o) o.length; }
  o.length;
  let parsed;
  try { parsed = { a: 1 }; } catch (e) { throw e; }
  parsed.a.toFixed();
  return n + m; // error: used-before-assignment
}
function assignedInTest(re: RegExp, s: string, q: number[]) {
  let m: RegExpExecArray | null;
  while ((m = re.exec(s)) !== null) m[0].length;
  let k;
  while ((k = re.exec(s))) k.index;
  let top: number | undefined;
  while ((top = q.pop()) !== undefined) top + 1;
  const v = q.pop() ?? fail("empty");
  const w = q.pop();
  if (w === undefined) fail("empty");
  return v + w;
}
function generic<T extends string | number[] | null>(x: T, y: T | undefined) {
  if (x === null) return;
  if (typeof x === "string") x.toUpperCase(); else x.push(1);
  if (y !== undefined) { const z: T = y; }
}
function arrays(v: string | string[] | readonly number[], w: number | number[][]) {
  if (typeof v === "string") return [v];
  return Array.isArray(w) ? w[0][0] : w + 1;
}
function wrap<T>(v: T | T[]): T[] { return Array.isArray(v) ? v : [v]; }
function lazy<T>(v: T | (() => T)): T { return typeof v === "function" ? (v as () => T)() : v; }
function switchTrue(x: string | number | null) {
  switch (true) {
    case x === null: return 0;
    case typeof x === "string": return x.length;
    default: return x;
  }
}
function evolving() {
  const out = [];
  for (const n of [1, 2]) out.push({ n, label: String(n) });
  out[0].label.length;
  out[0].missing; // error: unknown-property
  let best = null;
  for (const row of out) if (best === null || row.n > best.n) best = row;
  best.n; // error: possibly-missing
  let rows = [];
  rows = [1];
  let t;
  if (out.length) t = "a"; else t = 1;
  t.toFixed(); // error: unknown-property
}
function scanner(s: string) {
  let i = 0;
  const advance = () => { i++; };
  if (s[i] === "a") { advance(); if (s[i] === "b") return 1; }
  const c = s[0];
  if (c === "a" && c === "b") return 2; // error: never-equal
}
function main() {}
