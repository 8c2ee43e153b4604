function main() {
  for (let n = 100_000; ; n *= 2) /^(?:(a)|(b))*$/.test("ab".repeat(n) + "c");
}
