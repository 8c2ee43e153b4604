type Nullable<T> = { [K in keyof T]: T[K] | null };
function fill<T extends object>(defaults: T, ...layers: Partial<Nullable<T>>[]): T {
  const out = { ...defaults };
  for (const layer of layers) for (const k in out) out[k] = layer[k] ?? out[k];
  return out;
}
function main() { const r = fill({ n: 1, s: "x", on: true }, { n: null, s: "" }, { on: false }); return [r, r.s.length]; }
