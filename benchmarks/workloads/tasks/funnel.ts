import { events, customer } from "@shop/api";

interface ShopEvent {
  kind: string;
  user: string;
  ms: number;
}

function main() {
  const parsed = events()
    .split("\n")
    .map((line) => JSON.parse(line) as ShopEvent);
  const counts: Record<string, number> = {};
  for (const { kind } of parsed) counts[kind] = (counts[kind] ?? 0) + 1;
  const buyers = new Set(parsed.filter((e) => e.kind === "buy").map((e) => e.user));
  const premium = [...buyers].filter((id) => customer(id).tier === "premium").sort();
  return { counts, premium };
}
