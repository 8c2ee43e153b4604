function main() {
  const kept: object[] = [];
  const keys = Array.from({ length: 2000 }, (_, n) => "k" + n);
  for (let round = 0; round < 30; round++) {
    const set = new Set(keys);
    const table = Object.fromEntries(keys.map((key) => [key, 0]));
    for (const key of keys) {
      set.delete(key);
      delete table[key];
    }
    kept.push(set, table);
  }
  return kept.length;
}
