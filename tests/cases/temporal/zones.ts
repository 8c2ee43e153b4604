function attempt(work: () => unknown): string {
  try {
    return String(work());
  } catch (error) {
    return (error as Error).name;
  }
}

function main() {
  const zone = "America/New_York";
  for (const clock of ["2026-03-08T02:30", "2026-11-01T01:30"]) {
    for (const disambiguation of ["compatible", "earlier", "later", "reject"] as const) {
      console.log(attempt(() => Temporal.PlainDateTime.from(clock).toZonedDateTime(zone, { disambiguation })));
    }
  }
  const eve = Temporal.ZonedDateTime.from(`2026-03-07T12:00[${zone}]`);
  const next = eve.add({ days: 1 });
  console.log(`${next} ${eve.add({ hours: 24 })}`, next.hoursInDay, next.offset, next.offsetNanoseconds);
  console.log(`${eve.until(next)} ${eve.until(next, { largestUnit: "day" })} ${next.round("day")}`);
  const tokyo = next.withTimeZone("asia/tokyo");
  console.log(tokyo.timeZoneId, tokyo.day, tokyo.equals(next), Temporal.ZonedDateTime.compare(tokyo, next));
  console.log(`${tokyo.since(eve)}`, attempt(() => tokyo.since(eve, { largestUnit: "day" })));
  const repeated = Temporal.ZonedDateTime.from(`2026-11-01T01:30-05:00[${zone}]`);
  console.log(`${repeated.with({ minute: 45 })} ${repeated.with({ offset: "-04:00" })}`);
  console.log(`${repeated.startOfDay()} ${repeated.withPlainTime("09:00")} ${repeated.toPlainDateTime()}`);
  console.log(repeated.toString({ smallestUnit: "minute", offset: "never", timeZoneName: "critical" }));
  console.log(`${Temporal.PlainDate.from("2018-11-04").toZonedDateTime("America/Sao_Paulo")}`);
  console.log(`${eve.toPlainDate().toZonedDateTime({ timeZone: "Europe/Paris", plainTime: "08:15" })}`);
  for (const [one, two] of [["Asia/Calcutta", "Asia/Kolkata"], ["UTC", "Etc/UTC"], ["UTC", "+00:00"]]) {
    console.log(eve.withTimeZone(one).equals(eve.withTimeZone(two)));
  }

  const instant = Temporal.Instant.fromEpochNanoseconds(-1_500_000n);
  console.log(instant.epochMilliseconds, instant.epochNanoseconds, `${instant.round("millisecond")}`);
  console.log(`${instant.until(eve.toInstant())}`, instant.toString({ timeZone: "Asia/Kolkata" }));
  console.log(attempt(() => instant.add("P1D")), `${instant.subtract({ hours: 1 })}`);
  console.log(`${Temporal.Instant.fromEpochMilliseconds(1e12).toZonedDateTimeISO(zone)}`);
  console.log(Temporal.Now.timeZoneId(), Temporal.Now.plainDateISO(zone).year > 2024);
  console.log(Math.abs(Temporal.Now.instant().epochMilliseconds - Date.now()) < 60_000);
}
