class Decoder<T> {
  declare readonly _type: T;
  constructor(readonly run: (v: unknown) => T) {}
  map<U>(f: (t: T) => U) { return new Decoder((v) => f(this.run(v))); }
  or<U>(o: Decoder<U>) { return new Decoder<T | U>((v) => { try { return this.run(v); } catch { return o.run(v); } }); }
}
type Out<D extends Decoder<any>> = D["_type"];
function guard<T>(test: (v: unknown) => v is T) {
  return new Decoder((v) => { if (test(v)) return v; throw new Error("bad " + JSON.stringify(v)); });
}
const string = guard((v) => typeof v === "string");
const number = guard((v) => typeof v === "number");
const literal = <const L extends readonly (string | number)[]>(...ls: L) => guard((v): v is L[number] => ls.includes(v as never));
const tuple = <D extends Decoder<any>[]>(...ds: D) => new Decoder((v) => ds.map((d, i) => d.run((v as unknown[])[i])) as { [I in keyof D]: Out<D[I]> });
const object = <S extends { [k: string]: Decoder<any> }>(s: S) =>
  new Decoder((v: any) => Object.fromEntries(Object.keys(s).map((k) => [k, s[k].run(v[k])])) as { [K in keyof S]: Out<S[K]> });
const Shape = object({ kind: literal("dot"), at: tuple(number, number) }).or(object({ kind: literal("text", "label"), body: string.map((s) => s.split(" ")) }));
function main() {
  return [{ kind: "dot", at: [1, 2] }, { kind: "label", body: "a b" }].map(Shape.run).map((s) => (s.kind === "dot" ? s.at[0] + s.at[1] : s.body.length));
}
