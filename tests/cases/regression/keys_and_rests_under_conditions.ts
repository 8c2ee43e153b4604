type Keyed<K, V> = K extends string ? { [P in K]: V } : never;
type Deep<K, V> = [K] extends [string] ? { a: () => { [P in K]: V } } : never;
type Fn<A> = A extends unknown[] ? (...args: A) => void : never;
type Fn2<A> = A extends unknown[] ? { f(...args: A): void; g: <T>(x: T) => (...args: A) => T } : never;
type Ks<T> = T extends { keys: infer K } ? (K extends string ? { [P in K]: 1 } : never) : never;
type Args<F> = F extends (...args: infer A) => unknown ? (...args: A) => void : never;
type Nest<K> = K extends string ? (1 extends 2 ? never : { [P in K]: 1 }) : never;
function call<A extends B, B extends readonly unknown[]>(f: (...a: A) => number, ...a: A) { return f(...a); }
function e<E extends Record<string, unknown[]>, K extends keyof E, A extends E[K]>(...a: A) { return a.length; }
function p<F extends (...a: any[]) => any, A extends Parameters<F>>(f: F, ...a: A) { return f(...a); }
function main() { const k: Keyed<"a", number> = { a: 1 }; const f: Fn<[number]> = n => {}; const d: Deep<"a", 1> = { a: () => ({ a: 1 }) }; const n: Nest<"a"> = { a: 1 };
const g: Args<(n: number) => 1> = n => {}; const h: Fn2<[]> = { f() {}, g: x => () => x }; const ks: Ks<{ keys: "a" }> = { a: 1 }; return [k, call((n: number) => n, 1)]; }
