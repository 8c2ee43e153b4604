interface Row { closed: string | null }
function main() {
  const rows: Row[] = [{ closed: null }];
  return rows.filter((r) => r.closed).map((r) => new Date(r.closed).getTime());
}
