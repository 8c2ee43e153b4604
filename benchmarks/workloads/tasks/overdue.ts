import { invoices, notify } from "@shop/api";

const DAY = 24 * 60 * 60 * 1000;

function main() {
  const today = new Date("2025-04-15");
  let reminded = 0;
  const undelivered: string[] = [];
  for (const invoice of invoices()) {
    const days = Math.floor((today.getTime() - new Date(invoice.due).getTime()) / DAY);
    if (days <= 14) continue;
    const cents = invoice.lines.reduce((sum, line) => sum + line.quantity * line.cents, 0);
    const message = `${invoice.id} is ${days} days late: ${(cents / 100).toFixed(2)} EUR`;
    if (notify(invoice.customerId, message)) reminded++;
    else undelivered.push(message);
  }
  return { reminded, undelivered };
}
