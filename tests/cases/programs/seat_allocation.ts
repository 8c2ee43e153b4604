const votes = new Map(Object.entries({ Red: 47000, Blue: 16000, Green: 15800, Gold: 12000, Grey: 6100 }));
type Method = (votes: ReadonlyMap<string, number>, seats: number) => Map<string, number>;
const divisor = (d: (won: number) => number): Method => (votes, seats) => {
  const won = new Map(votes.keys().map((p) => [p, 0]));
  while (seats--) {
    const [party] = votes.entries().reduce((a, b) => (b[1] / d(won.get(b[0])!) > a[1] / d(won.get(a[0])!) ? b : a));
    won.set(party, won.get(party)! + 1);
  }
  return won;
};
const remainder: Method = (votes, seats) => {
  const quota = votes.values().reduce((a, b) => a + b, 0) / seats;
  const rows = Array.from(votes, ([p, v]) => ({ p, n: Math.floor(v / quota), r: (v / quota) % 1 }));
  rows.toSorted((a, b) => b.r - a.r).slice(0, seats - rows.reduce((s, r) => s + r.n, 0)).forEach((r) => r.n++);
  return new Map(rows.map(({ p, n }) => [p, n]));
};
function main() {
  const methods = { dhondt: divisor((n) => n + 1), sainte: divisor((n) => 2 * n + 1), remainder };
  for (const name in methods) console.log(name.padEnd(10), methods[name as keyof typeof methods](votes, 10));
  return Object.values(methods).map((m) => [...m(votes, 10).values()].join(""));
}
