import { customer, notify } from "@shop/api";

const TEMPLATE = "Dear {name}, shipping to {region} is now free on the {tier} plan.";

function send(key: string): void {
  const { name, region, tier } = customer(key);
  const fields: Record<string, string> = { name, region, tier };
  const message = TEMPLATE.replace(/\{(\w+)\}/g, (_, field: string) => fields[field]);
  if (!notify(key, message)) throw new Error(`${name} is unreachable`);
}

function main() {
  const failures: string[] = [];
  for (let n = 0; n < 20; n++) {
    try {
      send(`cus_${n}`);
    } catch (error) {
      failures.push((error as Error).message);
    }
  }
  return { sent: 20 - failures.length, failures };
}
