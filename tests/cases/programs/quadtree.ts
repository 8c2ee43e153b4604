interface Box { x: number; y: number; size: number }
type Quad<P> = Box & ({ points: P[] } | { kids: Quad<P>[] });
const holds = (b: Box, p: { x: number; y: number }) => p.x >= b.x && p.y >= b.y && p.x < b.x + b.size && p.y < b.y + b.size;
function insert<P extends { x: number; y: number }>(q: Quad<P>, p: P): Quad<P> {
  if (!holds(q, p)) return q;
  if ("kids" in q) return { ...q, kids: q.kids.map((k) => insert(k, p)) };
  const { points, ...box } = q;
  if (points.length < 2) return { ...box, points: [...points, p] };
  const size = q.size / 2;
  const kids = [0, 1, 2, 3].map((i) => ({ x: q.x + (i & 1) * size, y: q.y + (i >> 1) * size, size, points: [] }));
  return [...points, p].reduce<Quad<P>>(insert, { ...box, kids });
}
const leaves = <P>(q: Quad<P>): P[][] => ("kids" in q ? q.kids.flatMap(leaves) : [q.points]);
function main() {
  const pts = [[1, 1], [2, 7], [3, 2], [6, 6], [0, 3]].map(([x, y], i) => ({ x, y, name: "p" + i }));
  let q: Quad<(typeof pts)[0]> = { x: 0, y: 0, size: 8, points: [] };
  for (const p of pts) q = insert(q, p);
  console.log(q);
  return leaves(q).map((l) => l.map((p) => p.name).join("+"));
}
