const offices = [
  { city: "SF", zone: "America/Los_Angeles", hours: ["08:00", "18:00"] },
  { city: "London", zone: "Europe/London", hours: ["09:00", "18:30"] },
] as const;
function window(day: Temporal.PlainDate, { zone, hours }: (typeof offices)[number]) {
  const [from, to] = hours.map((h) => day.toZonedDateTime({ timeZone: zone, plainTime: Temporal.PlainTime.from(h) }).toInstant());
  return { from, to };
}
const extreme = (sign: 1 | -1) => (a: Temporal.Instant, b: Temporal.Instant) => (Temporal.Instant.compare(a, b) === sign ? a : b);
function main() {
  return ["2026-03-02", "2026-03-16", "2026-04-06"].map((s) => {
    const ws = offices.map((o) => window(Temporal.PlainDate.from(s), o));
    const from = ws.map((w) => w.from).reduce(extreme(1)), to = ws.map((w) => w.to).reduce(extreme(-1));
    const d = from.until(to, { largestUnit: "hours" });
    return {
      from, length: d.toString(), minutes: d.total("minute"), ok: d.sign > 0,
      local: offices.map((o) => from.toLocaleString("en-US", { timeZone: o.zone, timeStyle: "short" })),
      named: offices.map((o) => new Intl.DateTimeFormat("en-US", { timeZone: o.zone, timeZoneName: "long" }).formatToParts(new Date(from.epochMilliseconds)).find((p) => p.type === "timeZoneName")!.value),
    };
  });
}
