interface Plan { id: string; start: string; every: Temporal.DurationLike; trialDays?: number }
const plans: Plan[] = [
  { id: "monthly", start: "2026-01-31", every: { months: 1 } },
  { id: "yearly", start: "2024-02-29", every: { years: 1 }, trialDays: 14 },
  { id: "fortnight", start: "2026-02-02", every: { weeks: 2 } },
];
function nextBusinessDay(d: Temporal.PlainDate): Temporal.PlainDate {
  while (d.dayOfWeek > 5) d = d.add({ days: 1 });
  return d;
}
function main() {
  const today = Temporal.PlainDate.from("2026-04-15");
  const out = [];
  for (const plan of plans) {
    let date = Temporal.PlainDate.from(plan.start).add({ days: plan.trialDays ?? 0 });
    let cycles = 0;
    while (Temporal.PlainDate.compare(date, today) < 0) {
      date = date.add(plan.every);
      cycles++;
    }
    const charge = nextBusinessDay(date);
    out.push({
      id: plan.id,
      cycles,
      charge,
      pretty: charge.toLocaleString("en-US", { month: "long", day: "numeric", year: "numeric" }),
      inDays: today.until(charge).days,
    });
  }
  return out;
}
