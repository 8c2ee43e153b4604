import { orders, customer } from "@shop/api";

function main() {
  const rows = orders(3, 50)
    .filter((order) => order.status === "open")
    .map(({ id, customerId, cents }) => {
      const { name, region } = customer(customerId);
      return `| ${id} | ${name.padEnd(14)} | ${region} | ${(cents / 100).toFixed(2)} |`;
    });
  return ["| Order | Customer | Region | Total |", "| --- | --- | --- | --- |", ...rows].join("\n");
}
