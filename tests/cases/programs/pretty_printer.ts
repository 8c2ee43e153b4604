type Doc = string | Doc[] | { group: Doc } | { indent: Doc } | typeof LINE | typeof SOFT;
const LINE = { flat: " " } as const, SOFT = { flat: "" } as const;
const join = (sep: Doc, ds: Doc[]) => ds.flatMap((d, i): Doc[] => (i ? [sep, d] : [d]));
const wrap = (a: string, ds: Doc[], b: string): Doc => ({ group: [a, { indent: [SOFT, join([",", LINE], ds)] }, SOFT, b] });
function flat(d: Doc): string {
  return typeof d === "string" ? d : d instanceof Array ? d.map(flat).join("") : "flat" in d ? d.flat : flat("group" in d ? d.group : d.indent);
}
function layout(doc: Doc, width: number) {
  let out = "";
  const stack: [number, Doc][] = [[0, doc]];
  for (let top; (top = stack.pop()); ) {
    const [ind, d] = top;
    if (typeof d === "string") out += d;
    else if (Array.isArray(d)) stack.push(...d.map<[number, Doc]>((x) => [ind, x]).reverse());
    else if ("flat" in d) out += "\n".padEnd(ind + 1);
    else if ("indent" in d) stack.push([ind + 2, d.indent]);
    else stack.push([ind, out.length - out.lastIndexOf("\n") + flat(d).length <= width ? flat(d) : d.group]);
  }
  return out;
}
const toDoc = (v: unknown): Doc => Array.isArray(v) ? wrap("[", v.map(toDoc), "]") : v instanceof Object ? wrap("{", Object.entries(v).map(([k, x]) => [k, ": ", toDoc(x)]), "}") : JSON.stringify(v);
function main() { return layout(toDoc({ name: "x", list: [1, 2, 3], deep: { words: ["alpha", "beta", "gamma"], n: null } }), 26); }
