const FEATURES = [
  { id: "sso", label: "SSO" },
  { id: "seats", label: "Seats", unit: "users" },
  { id: "sla", label: "SLA" },
] as const;
type FeatureId = (typeof FEATURES)[number]["id"];
type Plan = { name: string; price: number | "custom" } & Partial<Record<FeatureId, boolean | number>>;
const PLANS = [
  { name: "Free", price: 0, seats: 3 },
  { name: "Team", price: 1200, seats: 5000, sso: false },
  { name: "Corp", price: "custom", seats: Infinity, sso: true, sla: 99.95 },
] satisfies Plan[];
function cell(v: Plan[FeatureId], f: (typeof FEATURES)[number]) {
  if (typeof v !== "number") return v ? "✔" : "–";
  return v.toLocaleString() + ("unit" in f ? " " + f.unit : "");
}
function main() {
  const table = FEATURES.map((f) => [f.label, ...PLANS.map((p) => cell(p[f.id], f))]);
  table.unshift(["", ...PLANS.map((p) => p.price.toLocaleString("en-US"))]);
  console.log(table);
  const cheapest = PLANS.filter((p) => p.seats >= 10).map((p) => (p.price === "custom" ? Number.MAX_SAFE_INTEGER : p.price));
  return Math.min(...cheapest);
}
