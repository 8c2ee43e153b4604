const rows = [{ id: "a", v: 1 }, { id: "b", v: 4, note: "x" }, { id: "a", v: 3 }];
function main() {
  const latest = Object.values(rows.reduce<Record<string, (typeof rows)[number]>>((m, r) => (m[r.id]?.v > r.v ? m : { ...m, [r.id]: r }), {}));
  return JSON.stringify(latest.map(({ note = null, ...r }) => ({ ...r, note })), undefined, 2);
}
