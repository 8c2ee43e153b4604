const legs = [
  { no: "BA1", dep: "2026-03-28T22:10[Europe/London]", minutes: 465, to: "Asia/Dubai" },
  { no: "EK2", dep: "2026-03-29T13:05[Asia/Dubai]", minutes: 840, to: "Australia/Sydney" },
];
function human(d: Temporal.Duration) {
  const { hours, minutes } = d.round({ largestUnit: "hours", smallestUnit: "minutes" });
  return `${hours}h${String(minutes).padStart(2, "0")}`;
}
function main() {
  let previous: Temporal.ZonedDateTime | undefined;
  let total = Temporal.Duration.from({ minutes: 0 });
  const lines = legs.map((leg) => {
    const dep = Temporal.ZonedDateTime.from(leg.dep);
    const flight = Temporal.Duration.from({ minutes: leg.minutes });
    const arr = dep.add(flight).withTimeZone(leg.to);
    const layover = previous ? human(previous.toInstant().until(dep.toInstant())) : "-";
    previous = arr;
    total = total.add(flight);
    return {
      no: leg.no,
      arr: arr.toString({ smallestUnit: "minute" }),
      shown: arr.toLocaleString("en-US"),
      time: arr.toPlainTime().toLocaleString("en-US", { hour: "numeric", minute: "2-digit" }),
      layover,
      js: new Date(arr.epochMilliseconds).toISOString(),
    };
  });
  return { lines, total: human(total), hours: total.total("hours") };
}
