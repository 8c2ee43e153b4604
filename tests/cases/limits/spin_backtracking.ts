function main() {
  while (true) /^(a|aa)+$/.test("a".repeat(60) + "b");
}
