function toYaml(v: unknown, indent = 0): string {
  const pad = " ".repeat(indent);
  if (v instanceof Date) return v.toISOString().split("T")[0];
  if (v instanceof Map) return toYaml(Object.fromEntries(v), indent);
  if (v instanceof Set) return toYaml([...v], indent);
  if (Array.isArray(v)) return v.length ? v.map((x) => `\n${pad}- ${toYaml(x, indent + 2).trimStart()}`).join("") : "[]";
  switch (typeof v) {
    case "string": return /^[\w ]+$/.test(v) && isNaN(Number(v)) ? v : JSON.stringify(v);
    case "number": return Number.isFinite(v) ? v.toString() : ".nan";
    case "object": return v ? Object.entries(v).map(([k, x]) => `\n${pad}${k}: ${toYaml(x, indent + 2)}`).join("") : "null";
    case "undefined": return "~";
    default: return String(v);
  }
}
function main() {
  const data = { name: "svc", ver: "1.0", tiny: 1e-7, on: new Date(1e12), env: new Map([["A", { b: [1, [2]] }]]), ports: new Set([80]), none: undefined };
  const url = new URL("https://api.example/v1/items?page=1");
  url.searchParams.set("q", "a&b c");
  url.pathname += "/ü";
  url.hash = "top";
  console.log(data);
  console.log("%o | %j | %i%%", [1], data.ver, 42.9);
  return toYaml(data) + "\n" + url;
}
