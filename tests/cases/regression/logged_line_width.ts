function main() {
  for (const width of [11, 12, 13, 14]) {
    const ring: any = { n: 1, s: "r".repeat(width - 11) };
    ring.inner = { n: 0, s: "a", inner: ring };
    console.log(ring);
  }
  for (const width of [59, 60, 61, 62]) {
    const query = new URLSearchParams({ a: "1", b: "x".repeat(width - 1) });
    console.log(query, { query });
  }
}
