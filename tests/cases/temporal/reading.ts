function attempt(work: () => unknown): string {
  try {
    return String(work());
  } catch (error) {
    return (error as Error).name;
  }
}

const texts = [
  "2026-03-05", "20260305", "2026-02-30", "2026-03", "03-05", "14:07", "1214", "T1214", "14:07:60",
  "2026-03-05 14:07:09,5", "2026-03-05T14:07Z", "2026-03-05T14:07Z[Europe/Paris]",
  "2026-03-05T14:07+02:00[Europe/Paris]", "2026-03-05T14:07+01[!europe/paris][u-ca=iso8601]",
  "2026-03-05[!foo=bar]", "+275760-09-14", "1800-01-01T00:00[America/New_York]",
  "+100000-07-01T00:00[America/New_York]", "2026-03-05T14:07[Nowhere/City]",
];

function main() {
  for (const text of texts) {
    console.log(text);
    console.log(
      " ",
      attempt(() => Temporal.PlainDate.from(text)),
      attempt(() => Temporal.PlainTime.from(text)),
      attempt(() => Temporal.PlainDateTime.from(text)),
      attempt(() => Temporal.PlainYearMonth.from(text)),
      attempt(() => Temporal.PlainMonthDay.from(text)),
      attempt(() => Temporal.Instant.from(text)),
      attempt(() => Temporal.ZonedDateTime.from(text)),
    );
  }
  const late = { year: 2026, month: 2, day: 31, hour: 25 };
  console.log(`${Temporal.PlainDateTime.from(late)} ${Temporal.PlainMonthDay.from(late)}`);
  console.log(attempt(() => Temporal.PlainDate.from(late, { overflow: "reject" })));
  console.log(attempt(() => Temporal.PlainDate.from({ year: 2026, monthCode: "M04", day: 1 })));
  console.log(attempt(() => Temporal.PlainDate.from({ year: 2026, month: 4 })));
  console.log(attempt(() => Temporal.ZonedDateTime.from({ ...late, timeZone: "+05:30" })));
  console.log(`${new Temporal.PlainDateTime(2026, 3, 5, 14)} ${new Temporal.PlainTime()}`);
  console.log(`${new Temporal.PlainYearMonth(2026, 3)} ${new Temporal.PlainMonthDay(2, 29)}`);
  console.log(attempt(() => new Temporal.PlainDate(2026, 2, 29)));
}
