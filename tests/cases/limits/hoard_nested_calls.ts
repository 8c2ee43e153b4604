function wide(n: number): number {
  const a0 = n, a1 = n, a2 = n, a3 = n, a4 = n, a5 = n, a6 = n, a7 = n, a8 = n, a9 = n;
  const b0 = n, b1 = n, b2 = n, b3 = n, b4 = n, b5 = n, b6 = n, b7 = n, b8 = n, b9 = n;
  const c0 = n, c1 = n, c2 = n, c3 = n, c4 = n, c5 = n, c6 = n, c7 = n, c8 = n, c9 = n;
  const d0 = n, d1 = n, d2 = n, d3 = n, d4 = n, d5 = n, d6 = n, d7 = n, d8 = n, d9 = n;
  const e0 = n, e1 = n, e2 = n, e3 = n, e4 = n, e5 = n, e6 = n, e7 = n, e8 = n, e9 = n;
  return n;
}

function dive(): number {
  return (
    wide(wide(wide(wide(wide(wide(wide(wide(wide(wide(wide(wide(wide(wide(wide(
    wide(wide(wide(wide(wide(wide(wide(wide(wide(wide(wide(wide(wide(wide(wide(
    wide(wide(wide(wide(wide(wide(wide(wide(wide(wide(wide(wide(wide(wide(wide(
    wide(wide(wide(wide(wide(wide(wide(wide(wide(wide(wide(wide(wide(wide(wide(
    dive()
    ))))))))))))))))))))))))))))))))))))))))))))))))))))))))))))
  );
}

function main() {
  dive();
}
