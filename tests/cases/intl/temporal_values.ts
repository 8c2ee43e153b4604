const OPTIONS: Intl.DateTimeFormatOptions[] = [
  {},
  { month: "long" },
  { hour: "numeric" },
  { month: "short", hour: "numeric" },
  { dateStyle: "long" },
  { timeStyle: "long" },
  { timeZone: "Asia/Tokyo" },
  { timeZoneName: "long" },
  { hour12: false },
];

function main() {
  const zoned = Temporal.ZonedDateTime.from("2026-03-05T14:07:09[America/New_York]");
  for (const value of [zoned, zoned.toInstant(), zoned.toPlainDate(), zoned.toPlainTime(), zoned.toPlainDateTime()]) {
    for (const options of OPTIONS) {
      try {
        console.log(value.toLocaleString("en-US", options));
      } catch (error) {
        console.log((error as Error).name);
      }
    }
  }
}
