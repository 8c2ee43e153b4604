const results = `Lions 2-1 Bears\nBears 0-0 Wolves\nWolves 3-1 Lions\nLions 1-1 Hawks`;
const blank = (name: string) => ({ name, w: 0, d: 0, l: 0, gf: 0, ga: 0, elo: 1500, get pts() { return this.w * 3 + this.d; } });
type Team = ReturnType<typeof blank>;
type Cmp<T> = (a: T, b: T) => number;
const by = <T>(f: (x: T) => number | string, dir: 1 | -1 = 1): Cmp<T> => (a, b) => { const x = f(a), y = f(b); return dir * (x < y ? -1 : +(x > y)); };
const chain = <T>(...cs: Cmp<T>[]): Cmp<T> => (a, b) => cs.reduce((r, c) => r || c(a, b), 0);
function main() {
  const teams: Record<string, Team> = {};
  for (const [, home, hs, as, away] of results.matchAll(/^(\w+) (\d+)-(\d+) (\w+)$/gm)) {
    const [h, a] = [home, away].map((n) => (teams[n] ??= blank(n)));
    const delta = 32 * ((Math.sign(+hs - +as) + 1) / 2 - 1 / (1 + 10 ** ((a.elo - h.elo) / 400)));
    for (const [t, f, g, d] of [[h, +hs, +as, delta], [a, +as, +hs, -delta]] as const) {
      t[f > g ? "w" : f < g ? "l" : "d"]++;
      t.gf += f; t.ga += g; t.elo += d;
    }
  }
  const table = Object.values(teams).sort(chain(by((t) => t.pts, -1), by((t) => t.gf - t.ga, -1), by((t) => t.name)));
  console.log(table[0]);
  return table;
}
