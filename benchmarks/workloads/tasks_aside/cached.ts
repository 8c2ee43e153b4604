import { orders, customer } from "@shop/api";

function memoize<T>(load: (key: string) => T): (key: string) => T {
  const seen = new Map<string, T>();
  return (key) => {
    if (!seen.has(key)) seen.set(key, load(key));
    return seen.get(key)!;
  };
}

function main() {
  const tierOf = memoize((key) => customer(key).tier);
  const refunds: Record<string, number> = { premium: 0, standard: 0 };
  for (let page = 0; page < 6; page++) {
    for (const order of orders(page, 100)) {
      if (order.status === "refunded") refunds[tierOf(order.customerId)] += order.cents;
    }
  }
  return refunds;
}
