// Typing as utility libraries write it.
interface User { id: number; name: string; email?: string; tags: string[]; role: "admin" | "guest"; boss: User | null }
function main() {}
function uses(u: User, us: User[], s: string, n: number, ns: number[], ss: string[], x: unknown, a: any, rec: Record<string, number>, b: boolean) {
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
  { let t0: number; if (b) t0 = 1; return n - t0!; }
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
  { function f<T>(p: T, q: T) { if (p === null) return 0; return p < q ? 1 : 0; } }
  { type Tail<T extends any[], A extends any[]> = T extends [...A, ...infer R] ? R : T; function f<T extends any[], A extends any[]>(r: Tail<T, A>) { return [...r]; } }
  { const o: { n: number; inc?: () => number } = { n: 1 }; o.inc = function () { return this.n++; }; }
  { const f: { (v: unknown): v is unknown[]; <T>(v: T): v is Extract<T, any[]> } = Array.isArray; }
  { let t0: number; if (b) t0 = 1; n - t0; } // error: used-before-assignment
  { interface D { (): void; stop(): void } const idle: D = () => {}; } // error: mismatch
}
