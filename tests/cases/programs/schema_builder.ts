interface Schema<T> { parse(v: unknown, path?: string): T }
type Infer<S> = S extends Schema<infer T> ? T : never;
const fail = (path: string, want: string): never => { throw new TypeError(`${path}: expected ${want}`); };
const str = (): Schema<string> => ({ parse: (v, p = "$") => (typeof v === "string" ? v : fail(p, "string")) });
const num = (): Schema<number> => ({ parse: (v, p = "$") => (typeof v === "number" ? v : fail(p, "number")) });
const opt = <T>(s: Schema<T>): Schema<T | undefined> => ({ parse: (v, p) => (v === undefined ? v : s.parse(v, p)) });
const arr = <T>(s: Schema<T>): Schema<T[]> => ({
  parse: (v, p = "$") => (Array.isArray(v) ? v.map((x, i) => s.parse(x, `${p}[${i}]`)) : fail(p, "array")),
});
function obj<S extends Record<string, Schema<any>>>(shape: S): Schema<{ [K in keyof S]: Infer<S[K]> }> {
  return {
    parse(v, p = "$") {
      if (typeof v !== "object" || v === null) return fail(p, "object");
      const out = {} as { [K in keyof S]: Infer<S[K]> };
      for (const k in shape) out[k] = shape[k].parse((v as Record<string, unknown>)[k], `${p}.${k}`);
      return out;
    },
  };
}
const User = obj({ name: str(), age: opt(num()), pets: arr(obj({ kind: str() })) });
type User = Infer<typeof User>;
function main() {
  return ['{"name":"a","pets":[{"kind":"cat"}]}', '{"name":"b","age":3,"pets":[{"kind":1}]}', "[1"].map((t) => {
    try {
      const u: User = User.parse(JSON.parse(t));
      return `${u.name.toUpperCase()} ${u.age ?? "?"} ${u.pets.map((p) => p.kind)}`;
    } catch (e) {
      return e instanceof SyntaxError ? "bad json" : String(e);
    }
  });
}
