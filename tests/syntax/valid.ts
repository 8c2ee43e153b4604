// Forms that are easy to misread. Each paragraph parses alone.

let a = b
++c
d
(e)

const half = total / 2 / count, re = /[/\]]+\/(?<x>a)/gi.test(s) ? x++ / 2 : y! / 2;

if (ok) /a/.test(s); else !/b/.test(s);

for (const m of /x/g.exec(s) ?? []) {}

const t = `a${`b${{ c: 1 }.c}`}d${x}$ {}\``, u = tag<string>`\unicode ${1}`;

const f = c ? (x): number => x : (y): number => y, g = c ? (x) : y => y, h = c ? (x, y) : (z);

const k = c ? (x: number): string => "" : () => 1, l = (a): (B | C) => d, m = (): { a: 1 } => ({ a: 1 });

switch (x) { case (a): b; case f(c): default: (d): void => {}; }

f<T>(x); f<A<B<C>>>(x); a < b; a < b || c > (d); f(a < b, c > d); f(a < (b + 1), c > (d));

i < n >> 1; x >>>= 2; x >>= 1; x >= 1; let v: A<B<C>>= w; let z: A<B>= y;

const id = <T,>(x: T) => x, id2 = <T extends object = {}>(x: T): T => x, id3 = <T>(x) => x;

const n = <number>value, o = <A<B>>(value), p = <const>["a"], q = <const T>(x: T) => x;

const made = make<string>, M = Map<string, number>;

x as A | B; x as T[]; (x as T) < y; x as number < y; x as A<B>[]; a + b as T + c; x as unknown as T ? a : b;

x = { a: 1 } as const satisfies R; y = a == b as T; z = (x as any)?.y ?? 0;

a?.b?.[c]?.(d).e!.f; (a?.b).c; a?.b!; a ?.5 : 1; a?.<T>(x); a. /* why */ b . c;

new A; new A.B<T>(1).c; new (f())(); new new A()(); new A!(); new Map<string, () => void>();

const { a: [b, , c = 1, ...d] = [], "e": e, 1: f, [g]: h, default: i, ...j } = k;

[a, b] = [b, a]; ({ a, b = 1, c: { d }, e: f.g, ...h } = k); [, x[0] = 1, ...[y]] = z;

counts[k]! += 1; (x as any) = 1; (x) = 2; x!++; --(x as number); a ||= b; a **= 2; a /= 2;

(-a) ** b; a ** -b; a ** b ** c; (a ?? b) || c; a ?? (b && c); a ?? b ?? c; a || b && c | d ^ e & f;

const o = { get: 1, set() {}, get a() { return 1 }, set a(v) {}, if: 1, new: 2, async: 3, await: 4, type, 0x10: 1, m<T>(x: T) {}, static: 1, true: 1, get [k]() { return 1 } };

let type = 1, of = 2, as = 3, is = 4, from = 5, get, set, declare, abstract, readonly, namespace, async, out, infer, keyof;
type
in1 = async(of) + as / 2 / is;
for (type of of) declare = namespace as any;

outer: inner: for (;;) { for (const k in o) { continue outer; } block: { break block; } break inner; }

for (let i = 0, j = ("a" in o) ? 1 : 2; i < j; i++, j--); for (x.y of z); for ([a, b] of z); for (k in o);

do x++; while (x < 3) y(); if (a) do {} while (b); else c; if (a) var x = 1;

function r() {
  return
  1
}

if (a) if (b) c; else if (d) e; else f; else g;

abstract class A<in out T> extends mixin<T>(B)<T> implements I<T>, N.J {
  static #count = 0;
  private static readonly x?: number
  declare y: string
  z!: number;
  static { A.#count++ }
  [key: string]: unknown;
  constructor(a: string);
  constructor(private readonly a: string, public b = 1, readonly c?: T,) { super(a); new.target; }
  protected abstract m<U>(this: A<T>, ...rest: U[]): asserts this is B;
  public override get v(): number { return super.v + super["w"] }
  static set v(x) {}
  get
  w() { return #count in A }
  get() {} set<T>() {} static() {} readonly = 1; delete() {} new() {} async() {} ["a" + b]() {};
  arrow = () => {}
  in: number
}

const C = class<T> extends (a ? B : D) {}, E = class Named {};

interface I<T = {}> extends A<T>, B.C {
  a: string
  b?(x: number): void, readonly c: T[]
  [k: string]: unknown
  (x: 1): 2
  <U>(x: U): U
  new (x: 1): I<T>
  new: boolean
  readonly?: boolean
  get d(): number
  extends: 1
  "quoted-key"?: -1 | 1n | `a${T}`;
}

type U =
  | { kind: "a" }
  | A & B
  | (() => void)[]
  | readonly [a: 1, b?: 2, ...rest: 3[]]
  | [1, 2?, ...T]
  | keyof typeof x.y
  | T[K][number];

type M<T> = { -readonly [K in keyof T as `get${K & string}`]+?: T[K] }; type N = { [K in A]: 1; };

type R<T> = T extends (...a: infer A) => infer R ? R : T extends [infer H extends string, ...infer _] ? H : T extends infer X extends 1 ? X : never;

type F = <T>(x: T) => x is T; type G = abstract new (...a: any[]) => object; type H = new <T>({ a }: T, [b]) => this; type J = (a) => (B);

function assert(x: unknown, type?: string): asserts x {} function isA(type: unknown): type is A { return true }

const enum E { A, B = 1 << 2, "c-d" = "x", default, } declare const version: string; declare function g(): void

import d, { a, b as c, type T, default as e, type as t, type } from "m"; import * as ns from "m"; import "m";
import type { U } from "m"; import type V from "m"; import f, * as g from "m"; import {} from "m";

export { a, b as default, type T }; export * from "m"; export * as ns from "m"; export type { U } from "m";

export default function () {}

export default abstract class {}

export default { a: 1 };

export const x = 1; export abstract class A {} export declare const y: 1; export type T = 1; export enum E {}

try {} catch {} finally {} try {} catch ({ message }: any) {} debugger;

const n = [1_000, .5, 5., 1e3, 1E-3, 0b11, 0o17, 0XfF, 10n, 0x1Fn, 1..toString(), 1.5.toFixed(), 0, 0.0, 0e0];

const größe = 1, 名前 = größe, $ = 1, _$1 = { é: 1 }.é, नाम = 2;

(function () {})(); !function () {}(); (() => {})(); x = y => z => ({}), void 0, typeof a === "b", delete a.b;

function thrower() { throw (
  new Error()
) }
