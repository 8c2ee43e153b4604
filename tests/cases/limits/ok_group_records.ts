function main() {
  const regions = ["north", "south", "east", "west"];
  const orders = Array.from({ length: 100_000 }, (_, id) => ({
    id,
    customer: "customer-" + (id % 5000),
    region: regions[id % 4],
    total: (id * 7919) % 1000,
  }));
  const groups = Map.groupBy(orders, (order) => order.customer);
  const sums = [...groups].map(([name, own]) => ({ name, sum: own.reduce((n, o) => n + o.total, 0) }));
  orders.sort((a, b) => b.total - a.total || a.id - b.id);
  return `${sums.length} ${orders[0].total}`;
}
