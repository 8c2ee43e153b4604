interface Row { id: string; n: number; kind: "a" | "b"; sub: { x: number } }
const rows: Row[] = [];

// Conditional types that recur, or that are written twice.
type Paths<T> = T extends object ? { [K in keyof T & string]: K | `${K}.${Paths<T[K]>}` }[keyof T & string] : never;
function steps<T, P extends Paths<T>>(owner: T, path: P) { return path.split("."); }
steps(rows[0], "sub.x");
steps(rows[0], "sub.y"); // error: mismatch
type Equal<A, B> = (<T>() => T extends A ? 1 : 2) extends <T>() => T extends B ? 1 : 2 ? true : false;
const equal: [Equal<string, string>, Equal<string, number>] = [true, false];
function flip<T extends string | number>(x: T): T extends string ? number : string {
  return (typeof x === "string" ? x.length : String(x)) as T extends string ? number : string;
}
type Holes<S> = S extends `${string}{${infer Name}}${infer Rest}` ? Name | Holes<Rest> : never;
function fill<S extends string>(values: Record<Holes<S>, string>, name: Holes<S>) { return values[name]; }

// Keys and constraints in generic types.
type NoKey<T> = T["id"]; // error: bad-index
type AnyKey<T, K> = T[K]; // error: bad-index
type TestedKey<T, K> = K extends keyof T ? T[K] : never;
type NoKeyType<T> = Record<T, number>; // error: constraint
type NoFunction<T> = ReturnType<T>; // error: constraint
type TestedFunction<T> = T extends () => unknown ? ReturnType<T> : never;
type BadDefault<T extends string = number> = T; // error: constraint
function timed<F extends (...args: never[]) => unknown>(run: F, ...args: Parameters<F>) { return run(...args); }
function idOf<T extends Row>(row: Omit<T, "n">) { return row.id.trim(); }
function numeric<T>(row: T, key: keyof { [K in keyof T as T[K] extends number ? K : never]: 1 }) { return row[key]; }
function patch<T>(old: T, changes: Partial<T>): T {
  const copy = { ...old };
  for (const key in changes) { const value = changes[key]; if (value !== undefined) copy[key] = value; }
  return copy;
}
type DeepPartial<T> = { [K in keyof T]?: T[K] extends object ? DeepPartial<T[K]> : T[K] };
function loose(value: object): DeepPartial<any> { return value; }
function perKind(counts: Record<string, number>): Record<Row["kind"], number> { return counts; }
function perKindOnly(counts: Record<"a", number>): Record<Row["kind"], number> { return counts; } // error: mismatch
type ByRow = { [K in Row]: number }; // error: bad-index
function hasId<T>(value: T) { return "id" in value; } // error: operands
type ByNull = { [key: string | null]: number }; // error: bad-index
function holdsItself<T>(owner: T, key: keyof T) { return owner[key] === owner; }
function nothingSpread(none: null) { return { ...none }; } // error: bad-spread
interface Totals {
  [name: string]: number;
  label: string; // error: bad-index
}

// Inference.
const box = <T>(value: T) => ({ value });
const boxed: { value: Row["kind"] } = box("a");
const immediate: { kind: "a" } = (() => ({ kind: "a" }))();
((n) => n.trim())(1); // error: unknown-property
function asTuple<T extends unknown[]>(items: [...T]): T { return items; }
asTuple([1, "a"])[1].trim();
function exactly<const T extends readonly unknown[]>(...items: T) { return items; }
const exact: readonly ["a", { n: 1 }] = exactly("a", { n: 1 });
function names<const T extends string[]>(items: T) { return items; }
const onlyA: ["a"] = names(["a"]);
function summarise<T, R>(items: T[], parts: { [K in keyof R]: (items: T[]) => R[K] }): R { throw items; }
summarise(rows, { first: (all) => all[0].n, label: () => "x" }).first.toFixed();
function memoize<A extends unknown[], R>(run: (...args: A) => R) { return (...args: A) => run(...args); }
memoize(box)("a").value.trim();
memoize(box)(1).value.trim(); // error: unknown-property
const chosen = (rows.length ? "a" : "b") as const; // error: bad-const
function emit<K extends "add" | "clear">(name: K, ...args: { add: [number]; clear: [] }[K]) {}
emit("clear");
emit("add"); // error: argument-count
function ordered(pair: [number, number]): [number, number] { return pair.sort((a, b) => a - b); }
function tail(items: number[] | string[]): number[] | string[] { return items.slice(1); }
const usual = { to: "a" };
const fixed = { ...usual, cc: "b" } as const;
fixed.to = "b"; // error: read-only
const overwritten = { to: "b", ...usual }; // error: duplicate

// Functions as values.
function repeat(times: number, text: string) { return text.repeat(times); }
repeat.call(null, 1, "a").trim();
repeat.apply(null, [1, "a"]).trim();
repeat.bind(null, 1)("a").trim();
repeat.call(null, "1", "a"); // error: mismatch
repeat.apply(null, [1]); // error: mismatch
repeat.bind(null)(1, "a").toFixed(); // error: unknown-property
const untyped: Function = repeat;
untyped.call(null, 1, 2, 3);
const counter: { up(): void } & ThisType<{ n: number }> = { up() { this.n++; } };
function parse(text: string): number; // error: bad-overload
function parse(text: number) { return text; }

// Classes.
interface Point { z?: number }
class Point { x = 1; get size() { return this.x; } }
new Point().z?.toFixed();
class Early { twice = this.n * 2; n = 1; } // error: used-before-declaration
class Deferred { twice = () => this.n * 2; n = 1; }
class AsAccessor extends Point { get x() { return 2; } } // error: bad-override
class AsField extends Point { size = 2; } // error: bad-override
class Silent { get size() {} } // error: missing-return
class Twice { run() {} run() {} } // error: duplicate
class Above extends Point { read() { return super.x; } } // error: super
abstract class Job { abstract run(): void; }
class Eager extends Job { run() { super.run(); } } // error: abstract

function main() {}
