function attempt(work: () => unknown): string {
  try {
    return String(work());
  } catch (error) {
    return (error as Error).name;
  }
}

function main() {
  for (const text of ["P1Y2M3W4DT5H6M7.008S", "-pt1.5h", "PT0S", "P", "P1.5D", "PT9007199254740992S"]) {
    console.log(attempt(() => Temporal.Duration.from(text)));
  }
  console.log(attempt(() => Temporal.Duration.from({ hours: 1, minutes: -1 })));
  console.log(attempt(() => Temporal.Duration.from({ hours: 1.5 })));

  const shift = new Temporal.Duration(0, 0, 0, 1, 0, 90, 0, 1500);
  console.log(shift.days, shift.minutes, shift.sign, shift.blank, shift.total("hours"));
  console.log(`${shift} ${shift.negated()} ${shift.negated().abs()} ${shift.with({ days: 0 })}`);
  console.log(`${shift.add("PT23H")} ${shift.subtract({ days: 2 })} ${shift.round("hour")}`);
  console.log(`${shift.round({ largestUnit: "minute", smallestUnit: "second", roundingMode: "halfEven" })}`);
  console.log(shift.toString({ fractionalSecondDigits: 0, roundingMode: "ceil" }));

  const long = Temporal.Duration.from({ months: 1, days: 45, hours: 12 });
  console.log(attempt(() => long.total("day")), attempt(() => long.add(shift)));
  for (const relativeTo of ["2026-01-31", "2026-02-01T00:00[Europe/Paris]"]) {
    console.log(long.total({ unit: "hour", relativeTo }), long.total({ unit: "month", relativeTo }));
    console.log(`${long.round({ largestUnit: "year", smallestUnit: "day", relativeTo })}`);
    console.log(`${long.negated().round({ largestUnit: "week", smallestUnit: "week", relativeTo })}`);
    console.log(Temporal.Duration.compare("P2M", { hours: 59 * 24 }, { relativeTo }));
  }
  return { shift, order: Temporal.Duration.compare("PT90M", "PT1H30M") };
}
