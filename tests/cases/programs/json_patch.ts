type Patch = { op: "add" | "replace" | "test"; path: string; value: unknown } | { op: "remove"; path: string } | { op: "move" | "copy"; from: string; path: string };
function locate(doc: any, pointer: string): [any, string] {
  const parts = pointer.split("/").slice(1).map((p) => p.replace(/~1/g, "/").replace(/~0/g, "~"));
  return [parts.slice(0, -1).reduce((o, k) => o[k], doc), parts.at(-1)!];
}
function equal(a: unknown, b: unknown): boolean {
  if (a === b) return true;
  if (typeof a !== "object" || typeof b !== "object" || !a || !b || a.constructor !== b.constructor) return false;
  const ka = Object.keys(a);
  return ka.length === Object.keys(b).length && ka.every((k) => equal(a[k as keyof typeof a], b[k as keyof typeof b]));
}
function apply(doc: unknown, p: Patch): void {
  const [parent, key] = locate(doc, p.path);
  if (p.op === "remove") return void (Array.isArray(parent) ? parent.splice(+key, 1) : delete parent[key]);
  if ("from" in p) {
    const [o, k] = locate(doc, p.from), value = o[k];
    if (p.op === "move") apply(doc, { op: "remove", path: p.from });
    return apply(doc, { op: "add", path: p.path, value });
  }
  if (p.op === "test") { console.log(p.path, equal(parent[key], p.value)); return; }
  if (Array.isArray(parent) && p.op === "add") parent.splice(key === "-" ? Infinity : +key, 0, p.value);
  else parent[key] = p.value;
}
function main() {
  const doc = { a: [1, 2], "x/y": { z: 1 } };
  const ps: Patch[] = [{ op: "add", path: "/a/-", value: 3 }, { op: "test", path: "/a", value: [1, 2, 3] }, { op: "test", path: "/a", value: { 0: 1, 1: 2, 2: 3 } }, { op: "move", from: "/x~1y/z", path: "/a/0" }];
  ps.forEach((p) => apply(doc, p));
  return doc;
}
