type Pred<T> = (x: T) => boolean;
const and = <T>(...ps: Pred<T>[]): Pred<T> => (x) => ps.every((p) => p(x));
const or = <T>(...ps: Pred<T>[]): Pred<T> => (x) => ps.some((p) => p(x));
const not = <T>(p: Pred<T>): Pred<T> => (x) => !p(x);
const field = <T, K extends keyof T>(k: K, p: Pred<T[K]>): Pred<T> => (x) => p(x[k]);
const issues = [{ id: 1, tags: ["bug", "ui"], age: 40 }, { id: 2, tags: ["bug"], age: 2 }, { id: 3, tags: ["docs"], age: 90 }];
type Issue = (typeof issues)[number];
function term(t: string): Pred<Issue> {
  if (t[0] === "-") return not(term(t.slice(1)));
  const m = /^age([<>])(\d+)$/.exec(t);
  return m ? field("age", (n) => (m[1] === "<" ? n < +m[2] : n > +m[2])) : (i) => i.tags.includes(t);
}
const compile = (q: string) => or(...q.split(" OR ").map((c) => and(...c.split(" ").map(term))));
function main() {
  const direct = issues.filter(and((i) => i.age > 1, not((i) => i.tags.length > 1)));
  return [...["bug -ui", "age>30 -docs OR docs"].map((q) => issues.filter(compile(q))), direct].map((r) => r.map((i) => i.id));
}
