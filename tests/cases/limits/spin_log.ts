function main() {
  const row = new Array(100).fill({ a: 1 });
  const rows = new Array(100).fill(row);
  while (true) console.log(rows);
}
