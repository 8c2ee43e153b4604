function row(id: number, name: string, price: number): string {
  const kind = id % 2 === 0 ? "even" : "odd";
  return `<tr class="${kind}"><td>${name.toUpperCase()}</td><td>${price.toFixed(2)}</td></tr>`;
}

function main() {
  const rows: string[] = [];
  for (let id = 0; id < 10000; id++) rows.push(row(id, `item ${id}`, id * 0.25));
  const page = `<table>\n${rows.join("\n")}\n</table>`;
  return [page.length, page.slice(-80)];
}
