function main() {
  const row = new Array(2000).fill([]);
  return new Array(100).fill(row);
}
