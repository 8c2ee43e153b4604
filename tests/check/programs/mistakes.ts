interface User { id: number; name: string; email?: string; role: "admin" | "member"; tags: string[] }
const users: User[] = [];
const byId = new Map<number, User>();
class Queue { items: number[] = []; isEmpty() { return this.items.length === 0; } }
function send(to: string, options: { retries?: number; urgent?: boolean } = {}) {}
function names() {
  totl + 1; // error: unknown-name
  early + 1; // error: used-before-declaration
  const early = 1;
  let twice = 1; // error: duplicate
  let twice = 2; // error: duplicate
  User.name; // error: unknown-name
  const local = new Later(); // error: used-before-declaration
  class Later {}
  for (const u of users) u = users[0]; // error: constant
  for (const i = 0; i < 1; i++) {} // error: constant
  send = () => {}; // error: constant
}
function properties(u: User, q: Queue, text: string) {
  u.nmae; // error: unknown-property
  u.email.length; // error: possibly-missing
  u.tags.contains("a"); // error: unknown-property
  u.tags.length(); // error: not-callable
  u.tags.size; // error: unknown-property
  text.reverse(); // error: unknown-property
  text[0] = "a"; // error: read-only
  text.length = 1; // error: read-only
  byId[1]; // error: unknown-property
  byId.length; // error: unknown-property
  byId.get(1).name; // error: possibly-missing
  byId.get("1"); // error: mismatch
  byId.map((x) => x); // error: unknown-property
  users["first"]; // error: unknown-property
  users.name; // error: unknown-property
  u.extra = 1; // error: unknown-property
  const bag = {};
  bag.a = 1; // error: unknown-property
  bag[text] = 1; // error: bad-index
  for (const key in u) u[key]; // error: bad-index
  Object.keys(u).map((key) => u[key]); // error: bad-index
  if (q.isEmpty) return; // error: uncalled-function
  delete u.name; // error: bad-delete
  delete u.email;
  const { age } = u; // error: unknown-property
  const [first] = u; // error: not-iterable
  const pair: [number, number] = [1, 2];
  pair[2]; // error: bad-index
  const [a, b, c] = pair; // error: bad-index
  const { name } = byId.get(1); // error: possibly-missing
  users[undefined]; // error: bad-index
  users.at(-1).name; // error: possibly-missing
  users.pop().name; // error: possibly-missing
}
function operators(n: number, s: string, maybe: number | undefined, d: Date, flag: boolean, u: User) {
  n === s; // error: never-equal
  n == s; // error: never-equal
  s * 2; // error: operands
  s - 1; // error: operands
  n > s; // error: operands
  maybe > 1; // error: possibly-missing
  -maybe; // error: possibly-missing
  n += s; // error: mismatch
  s += n;
  s + maybe;
  flag + 1; // error: operands
  n + flag; // error: operands
  d - d; // error: operands
  d < d;
  d > n; // error: operands
  [1] + [2]; // error: operands
  u.role === "owner"; // error: never-equal
  u.tags === "a"; // error: never-equal
  1 < n < 3; // error: operands
  n + maybe ?? 0; // error: never-absent
  maybe++; // error: possibly-missing
  "a" in s; // error: operands
  s instanceof String; // error: operands
  s as number; // error: impossible-cast
  flag & flag; // error: operands
  1n + 1; // error: operands
  typeof n === "integer"; // error: never-equal
  n === NaN; // error: never-equal
  u.tags === []; // error: never-equal
  if (u.role === "admin" || "member") {}
  if (!u.role === "admin") {} // error: never-equal
  switch (u.role) { case "guest": break; } // error: never-equal
  for (const x of n) {} // error: not-iterable
  for (const x of u) {} // error: not-iterable
  [...maybe]; // error: not-iterable
  ({ ...n }); // error: bad-spread
  ({ a: 1, a: 2 }); // error: duplicate
}
function calls(u: User, n: number) {
  send(); // error: argument-count
  send("a", {}, 1); // error: argument-count
  send(1); // error: mismatch
  send("a", { retry: 1 }); // error: excess-property
  send(u.email); // error: mismatch
  send("a", { retries: "1" }); // error: mismatch
  send(...u.tags); // error: argument-count
  send<string>("a"); // error: type-arguments
  parseInt(n); // error: mismatch
  Math.round("1"); // error: mismatch
  Math.max([1, 2]); // error: mismatch
  u.tags.push(1); // error: mismatch
  u.tags.push(["a"]); // error: mismatch
  u.tags.join(1); // error: mismatch
  u.tags.sort((a, b) => a - b); // error: operands
  u.tags.map((a, b, c, d) => a); // error: mismatch
  u.tags.filter(); // error: argument-count
  u.tags.forEach((t) => t).length; // error: unknown-property
  u.tags.forEach(function (t) { this.x = t; }); // error: stray-this
  u.tags.reduce((sum, t) => sum + t.length);
  const total: number = u.tags.reduce((sum, t) => sum + t, ""); // error: mismatch
  users.sort((a, b) => { a.id - b.id; }); // error: mismatch
  users.map((x) => { x.id; }).map((id) => id + 1); // error: operands
  users.find((x) => x.id === 1).name; // error: possibly-missing
  users.includes(1); // error: mismatch
  new Map([1, 2]); // error: mismatch
  new Set(1); // error: mismatch
  new Date(true); // error: mismatch
  Map(); // error: not-callable
  new send("a"); // error: not-a-class
  n.toFixed("2"); // error: mismatch
  n(); // error: not-callable
  JSON.parse(u); // error: mismatch
  Object.keys(u.email); // error: mismatch
  "a".replace(1, "b"); // error: mismatch
  "a".split(); // error: argument-count
  "a".padStart("2"); // error: mismatch
  new Error(u); // error: mismatch
  (["a", "b"] as const).includes(u.name); // error: mismatch
  if (send("a")) {} // error: void-tested
}
function values(u: User, raw: unknown) {
  const a: User = { id: 1, name: "a", role: "admin" }; // error: mismatch
  const b: User = {
    id: "1", // error: mismatch
    name: "a",
    role: "admn", // error: mismatch
    tags: [
      "a",
      2, // error: mismatch
    ],
  };
  const role = { id: 1, name: "a", role: "admin", tags: [] };
  const c: User = role; // error: mismatch
  let d = 1;
  d = "a"; // error: mismatch
  const e: string = null; // error: mismatch
  const f: string = u.email; // error: mismatch
  const g: number[] = u.tags; // error: mismatch
  const h: User = raw; // error: mismatch
  const i: Record<string, number> = { a: "1" }; // error: mismatch
  const j: Record<string, unknown> = u; // error: mismatch
  const k: (n: number) => string = (n) => n; // error: mismatch
  const l: (n: number) => void = (s: string) => {}; // error: mismatch
  const m: User[] = users.map((x) => ({ id: x.id })); // error: mismatch
  const n: User = { ...u, role: "root" }; // error: mismatch
  const o: User | undefined = users.filter((x) => x.id === 1); // error: mismatch
  const p = { list: [] };
  p.list.push(1); // error: mismatch
  const q: Map<string, number> = new Map<string, string>(); // error: mismatch
  const r: { retries?: number } = u; // error: mismatch
  const s: Set<string> = ["a"]; // error: mismatch
  const t: string[] = new Set(["a"]); // error: mismatch
  const v: number[] = byId.keys(); // error: mismatch
  users.push({ id: 1, name: "a", role: "admin", tags: [], age: 1 }); // error: excess-property
}
function bare(n: number): string {
  if (n) return; // error: mismatch
  return n > 1
    ? "a"
    : 0; // error: mismatch
}
function none(): number {} // error: missing-return
function nothing(): void { return 1; } // error: mismatch
function some(n: number): string | undefined { if (n) return "a"; }
function loose(a, b: number) {} // error: implicit-any
function generic<T>(x: T): T { x.length; return "a"; } // error: unknown-property
function optionalFirst(a?: number, b: number) {} // error: parameter-order
function defaults(n: number = "1", { a = "x" }: { a?: number } = {}) {} // error: mismatch
function unboundRest<A>(...args: A) {} // error: rest-not-array
type UnboundKeys<K> = { [P in K]: 1 }; // error: constraint
function main() {}
