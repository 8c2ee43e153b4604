// Typing as utility libraries write it.
interface User { id: number; name: string; email?: string; tags: string[]; role: "admin" | "guest"; boss: User | null }
type Json = string | number | boolean | null | Json[] | { [key: string]: Json };
function main() {}
function uses(u: User, us: User[], s: string, n: number, ns: number[], ss: string[], x: unknown, a: any, rec: Record<string, number>, b: boolean, j: Json) {
  { const v: Uint8Array<ArrayBuffer> = new Uint8Array(2); const w: Uint8Array<ArrayBufferLike> = v; }
  { const i: Iterator<number, void, undefined> = ns.values(); const k: Iterable<number, any, any> = ns; const z: IterableIterator<number, undefined> = ns.values(); }
  { const y: IteratorYieldResult<number> = { value: 1 }; const r: IteratorReturnResult<string> = { done: true, value: s }; }
  { const it: Iterator<number> = { next() { return n < 3 ? { value: n++ } : { done: true, value: undefined }; } }; }
  { const f: CallableFunction = () => 1; const g: NewableFunction = class {}; type T = ThisParameterType<(this: User) => void>; type O = OmitThisParameter<(this: User, a: number) => void>; const o: O = (q) => {}; }
  { function run<T extends unknown[]>(...args: [...T, (...r: T) => void]) {} run(1, "a", (p, q) => p.toFixed() + q.length); }
  { const f = b ? (o: { a: number }) => 1 : (o: { b: string }) => 2; f({ a: 1, b: "" }); }
  { type K = keyof any; const k: PropertyKey = s; function f(p: string | number | symbol) { return u.hasOwnProperty(p) || Object.hasOwn(u, p); } }
  { function f<T>(o: T, k: keyof T) { return typeof k === "symbol" ? k.toString() : k; } function g<K extends string | number | symbol>(k: K): Record<K, number> { return { [k]: 1 } as Record<K, number>; } }
  { function g<T, K extends string | number | symbol>(xs: T[], f: (t: T) => K) { const o = {} as Record<K, T[]>; for (const v of xs) (o[f(v)] ||= []).push(v); return Object.groupBy(xs, f); } }
  { function f(k: string | symbol, o: Record<string | symbol, number>) { return k in o ? o[k] : 0; } }
  { rec.hasOwnProperty(s); rec.toString().length; const o: { [k: string]: User } = {}; if (o.hasOwnProperty(s)) o[s].id; }
  { let t0: number; if (b) t0 = 1; n - t0!; }
  { interface D { (n: number): void; cancel(): void; n: number } const d: D = (v) => {}; d.cancel = () => {}; d.n = 1; d.cancel(); }
  { function f<A extends any[]>(g: (...a: A) => string) { return (...p: any) => g(...p); } }
  { function f<T extends readonly any[]>(g: () => [...T]) { const d: any[] = g(); } }
  { const isFn = (v: any): v is (...a: any[]) => any => typeof v === "function"; function f(o: { next?: number } | ((v: string) => void)) { return isFn(o) ? o("") : o.next; } }
  { interface Obs<T> { next(v: T): void } class Sub<T> { z = 1; next(v: T) {} } function mk<T>(f: (v: T) => void): Sub<T> { return new Sub(); } const o: Partial<Obs<string>> = mk(v => v.length); const p: Obs<number> = new Sub(); }
  { function id<T>(v: T) { return v; } function f<T, K>(k: (v: T) => K = id as (v: T) => K) {} }
  { function p<T extends any[], A extends Partial<T>>(a: A) { const z: any[] = a; } }
  { type Mk<X> = <S>(s: S) => S & X; type En<E> = <N extends {}>(next: Mk<N>) => Mk<N & E>; const e: En<any> = next => v => ({ ...next(v), z: 1 }); }
  { function f<T>(o: T, k: keyof T) { const p: PropertyKey = k; const m = new Map<PropertyKey, number>(); m.get(k); return [String(k), k.toString(), k in (o as object)]; } }
  { function f<K extends PropertyKey, V>(e: [K, V][]) { const o = Object.fromEntries(e); const r: Record<PropertyKey, V> = {}; r[e[0][0]] = e[0][1]; return { [e[0][0]]: 1 }; } }
  { function f(o: Record<PropertyKey, unknown>) { const r: Record<string, unknown> = o; f(r); f({ a: 1 }); Object.keys(o); return o.a; } }
  { function eq<T>(p: T, q: T): boolean { if (typeof p !== "object" || p === null || typeof q !== "object" || q === null) return false; if (p instanceof Date && q instanceof Date) return +p === +q; if (p instanceof Map && q instanceof Map) return p.size === q.size; if (p instanceof Set && q instanceof Set) return p.size === q.size; if (p instanceof RegExp && q instanceof RegExp) return true; return Object.keys(p).every(k => eq(p[k as keyof T], q[k as keyof T])); } }
  { type A = keyof (User | User & { z: 1 } | Date | string | number[] | Map<1, 2> | Set<1>); type B<T> = { [K in keyof T]: T[K] } & { t: T }; type C = keyof (B<User> | B<User & { a: 1 }> | B<User & { b: 1 }> | B<User & { c: 1 }> | B<User & { d: 1 }> | B<User & { e: 1 }> | B<User & { f: 1 }>); const k: C = "id"; }
  { const f = <A,>(v: ReadonlyArray<A> | A): A[] => Array.isArray(v) ? v : [v as A]; function g(v: string | readonly string[]) { const z: string[] = Array.isArray(v) ? v : []; } }
  { function f<T>(p: T, q: T) { if (typeof p === "object" || typeof q === "object") throw 1; return p < q ? 1 : 0; } }
  { type Tail<T extends any[], A extends any[]> = T extends [...A, ...infer R] ? R : T; function f<T extends any[], A extends any[]>(r: Tail<T, A>) { return [...r]; } }
  { const o: { n: number; inc?: () => number } = { n: 1 }; o.inc = function () { return this.n++; }; }
  { const f: { (v: unknown): v is unknown[]; <T>(v: T): v is Extract<T, any[]> } = Array.isArray; }
  { interface F { a?: string; b?: boolean; c?: number; d?: Date; e?: string[]; f?: boolean; g?: "x" | "y"; h?: number | null; i?: User; j?: boolean; k?: string | number; l?: boolean | "auto"; m?: () => void; n?: RegExp | string } const f: F = {}; for (const k of Object.keys(f) as (keyof F)[]) { delete f[k]; f[k] = undefined; } }
  { type Loose<K> = K extends readonly [...infer H, unknown] ? K | Loose<H> : K; function find<K extends readonly unknown[]>(key: Loose<K> | undefined) {} function again<K extends readonly unknown[]>(key: Loose<K>) { find<K>(key); find([1]); } }
  { class Base<O> { out!: O; opt(): Opt<this> { return new Opt(); } twice() { return this.opt().opt().out; } } class Opt<T extends Base<any>> extends Base<T["out"] | undefined> {} new Base<string>().twice()?.length; }
  { const rev = <S extends Iterable<any>>(v: S) => a as S extends readonly [infer A, ...unknown[]] ? [A] : S extends Iterable<infer A> ? A[] : never; function f<A>(v: readonly A[]): A[] { return rev(v); } }
  { type Styled = User & { colour?: string }; const isStyled = (v: User | number): v is Styled => b; function f(v: User | number) { return isStyled(v) ? v.colour : typeof v === "number" ? v : 0; } }
  { interface Boss extends User { staff?: User[] } const isBoss = (v: User): v is Boss => b; if (isBoss(u)) u.staff?.length; else u.name; }
  { type DR<T> = T extends (infer U)[] ? readonly DR<U>[] : T extends object ? { readonly [K in keyof T]: DR<T[K]> } : T; const r: DR<Json> = j; const q: DR<User> = u; q.boss?.boss?.id; }
  { const f = Object.assign((v: number) => v, { c: 1 }); f(f.c); function g() { g.n++; } g.n = 0; const h: { (): void; n?: number } = function () {}; h.n = 1; type T = { (): void; a: number } | null; const k: T = () => {}; k.a = 1; }
  { function f<T extends any[]>(...p: [string, ...T, number]) { const [h] = p; } f("", 1, 2, 3); function g(...p: [a: number] | [a: string, f: (v: number) => void]) {} g(1); g("", v => v.toFixed()); }
  { function after<T>(node: { value: T; next: number } | undefined, sought: T) { return node?.value === sought ? node.next : 0; } }
  { function each<T>(v: T): T extends unknown ? { v: T } : never { return a; } function same<T>(v: number): T extends unknown ? number : never { return v; } }
  { function f(pair: [string, number] & { brand?: 1 }) { const [key, count] = pair; return key.length + count; } }
  { type Maybe<T> = { some: T } | { none: T[] }; const none = <A = never>(): Maybe<A> => ({ none: [] }); const f: <V>(v: V) => Maybe<V> = <V>(v: V) => { if (b) return none(); return { some: v }; }; }
  { function f(v: [1, string] | [2, number, number] | []) { if (v.length === 3) v[2]; if (v[0] === 1) v[1].length; if (v.length) v[0]; const [t, p] = v; if (t === 2) p.toFixed(); } function g(...[k, v]: ["a", string] | ["b", number]) { if (k === "a") v.length; } }
  { function f(m: Readonly<Map<string, number>>, d: Readonly<Date>, e: Readonly<Error>, y: Readonly<Uint8Array>, r: Readonly<RegExp>) { const z: Map<string, number> = m; new Date(d); const q: Date = d; new TextDecoder().decode(y); s.replace(r, ""); Array.from(m); new Map(m); } }
  { const fixed = Object.freeze(new Set(ss)); for (const each of fixed) each.length; class Bag extends Set<number> {} const bag: Readonly<Bag> = new Bag(); [...bag][0].toFixed(); }
  { const v: number[] & { total?: number } = []; v.total = 1; v.push(1); const w = Object.assign([1], { z: 1 }); w.map(q => q + w.z); for (const q of w) q.toFixed(); [...w]; const p: { 0: string; 1: number } = ["a", 1]; const q: { length: 2 } & number[] = [1, 2]; }
  { function mk<T extends { n: number }>(v: T) { return v; } mk({ n: 1, l: [1], m() { return this.l.map(e => e); } }); }
  { let t0: number; if (b) t0 = 1; n - t0; } // error: used-before-assignment
  { interface D { (): void; stop(): void } const idle: D = () => {}; } // error: mismatch
}
