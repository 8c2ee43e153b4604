interface Row { id: number }
const log = (r: Record<string, unknown>) => Object.keys(r);
function main() {
  const row: Row = { id: 1 };
  return log(row);
}
