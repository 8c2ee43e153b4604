class Graph<N, E = void> {
  readonly adj = new Map<N, Map<N, E>>();
  edge(a: N, b: N, data: E) {
    for (const n of [a, b]) if (!this.adj.has(n)) this.adj.set(n, new Map());
    this.adj.get(a)!.set(b, data);
    return this;
  }
  components(): N[][] {
    const info = new Map<N, { index: number; low: number; on: boolean }>();
    const stack: N[] = [], out: N[][] = [];
    const self = this;
    function visit(v: N) {
      const me = { index: info.size, low: info.size, on: true };
      info.set(v, me);
      stack.push(v);
      for (const w of self.adj.get(v)?.keys() ?? []) {
        const seen = info.get(w);
        if (!seen) { visit(w); me.low = Math.min(me.low, info.get(w)!.low); }
        else if (seen.on) me.low = Math.min(me.low, seen.index);
      }
      if (me.low === me.index) out.push(stack.splice(stack.indexOf(v)).map((n) => ((info.get(n)!.on = false), n)));
    }
    this.adj.forEach((_, v) => info.has(v) || visit(v));
    return out;
  }
}
function main() {
  const g = new Graph<string>();
  for (const [a, b] of ["ab", "bc", "ca", "cd", "de", "ed"]) g.edge(a, b);
  console.log(g);
  return g.components();
}
