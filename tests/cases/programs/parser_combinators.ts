type Parser<T> = (s: string, i: number) => { value: T; next: number } | null;
const re = (r: RegExp): Parser<string> => (s, i) => {
  const sticky = new RegExp(r.source, "y");
  sticky.lastIndex = i;
  const m = sticky.exec(s);
  return m && { value: m[0], next: sticky.lastIndex };
};
const map = <A, B>(p: Parser<A>, f: (a: A) => B): Parser<B> => (s, i) => {
  const r = p(s, i);
  return r && { ...r, value: f(r.value) };
};
function seq<T extends unknown[]>(...ps: { [K in keyof T]: Parser<T[K]> }): Parser<T> {
  return (s, i) => {
    const values: unknown[] = [];
    for (const p of ps) {
      const r = p(s, i);
      if (!r) return null;
      values.push(r.value);
      i = r.next;
    }
    return { value: values as T, next: i };
  };
}
const many = <T>(p: Parser<T>): Parser<T[]> => (s, i) => {
  const value: T[] = [];
  for (let r; (r = p(s, i)); i = r.next) value.push(r.value);
  return { value, next: i };
};
const num = map(re(/\d+/), Number);
const sum = map(seq(num, many(seq(re(/[+-]/), num))), ([first, rest]) => rest.reduce((t, [op, n]) => (op === "+" ? t + n : t - n), first));
function main() {
  return ["1+20-3", "x", "7+"].map((s) => sum(s, 0)?.value.toFixed(1) ?? "fail");
}
