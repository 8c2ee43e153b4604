function main() {
  const m = new Map<string, number[]>();
  if (m.has("a")) {
    m.get("a").push(1);
  }
  return m.size;
}
