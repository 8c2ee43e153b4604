// A program gets the declarations that it names. Each may use those above it.

function lie<T>(value: any): T { return value; }

function same<T>(value: T): T { return value; }

function boxed<T>(value: T): T {
  if (typeof value !== "number") return value;
  return lie<T>({ valueOf: () => value, toString: () => `${value}` });
}

function show(value: any): void {
  if (value instanceof Error) console.log(value.name, value.message);
  else if (typeof value === "function") console.log("function");
  else if (typeof value?.next === "function") console.log(value.take(20).toArray());
  else console.log(typeof value, value);
}

function failed(error: unknown): void {
  if (!(error instanceof Error)) console.log("thrown", error);
  else if (/support|must be (one of|an object)/.test(error.message)) console.log("refused", error.name);
  else console.log(error.name);
}

function traced<T>(value: T): T { console.log("evaluated", typeof value); return value; }

function tagged(parts: TemplateStringsArray, ...values: unknown[]): string {
  return parts.raw.join("|") + values.length;
}

interface Row { n: number; s: string; inner?: Row }

type Shape = { kind: "dot"; n: number } | { kind: "word"; s: string };

enum Level { Low, High = 5, Top }

class Counter {
  static made = 0;
  #hidden = 1;
  s = "";
  constructor(public n: number) { Counter.made++; }
  get twice(): number { return this.n * 2; }
  set twice(value: number) { this.n = value / 2; }
  bump(by: number = 1): number { return (this.#hidden += by) + this.n++; }
  static owns(value: object): boolean { return #hidden in value; }
}

class Fault extends RangeError {
  constructor(readonly code: number) { super(`code ${code}`); this.name = "Fault"; }
}

let sharedNumber: number = 3;

let sharedText: string = "t";

const sharedList: number[] = [3, 1, 2];
