import { readText } from "submilli:fs";
import { applyCredit } from "@acme/billing";

function main(): string {
  const [, ...rows] = readText("/tickets.csv")!.trim().split(/\r?\n/);
  const tickets = rows.map((row) => {
    const [id, customer, problem, cents] = row.split(",");
    return { id, customer, problem, cents: Number(cents) };
  });

  const report: string[] = [];
  for (const ticket of tickets.filter((t) => t.problem === "late order")) {
    try {
      const credit = applyCredit(ticket.customer, ticket.cents);
      report.push(`ticket ${ticket.id}: credited ${credit.amount} cents to ${credit.customerId}`);
    } catch (error) {
      if (!(error instanceof PermissionDeniedError)) throw error;
      report.push(`ticket ${ticket.id}: denied for ${ticket.customer}`);
    }
  }
  return report.join("\n");
}
