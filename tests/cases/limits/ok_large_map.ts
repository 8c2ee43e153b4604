function main() {
  const counts = new Map<string, number>();
  for (let i = 0; i < 200_000; i++) counts.set("word" + i, i);
  return counts.size;
}
