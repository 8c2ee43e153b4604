function main() {
  const set = new Set<number[]>();
  while (true) set.add([]);
}
