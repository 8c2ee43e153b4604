function main() {
  const rows = [{ id: 1 }, { id: 2 }];
  return rows.reduce((acc, r) => {
    acc.push(r.id);
    return acc;
  }, []);
}
