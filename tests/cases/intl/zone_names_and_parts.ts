const DAYS: Intl.DateTimeFormatOptions[] = [{}, { weekday: "short" }, { month: "long", day: "numeric" }, { year: "numeric", month: "short", day: "2-digit" }];
const CLOCKS: Intl.DateTimeFormatOptions[] = [
  {},
  { hour: "numeric" },
  { hour: "numeric", minute: "2-digit" },
  { hour: "2-digit", minute: "2-digit", hourCycle: "h23" },
  { hour: "numeric", minute: "numeric", second: "numeric", fractionalSecondDigits: 2 },
];

function main() {
  const date = new Date("2026-03-05T00:07:09.128Z");
  for (const day of DAYS) {
    for (const clock of CLOCKS) {
      const format = new Intl.DateTimeFormat("en-US", { ...day, ...clock, timeZoneName: "short" });
      console.log(format.format(date), format.formatToParts(date).map((part) => `${part.type}=${part.value}`).join("|"));
    }
  }
  for (const timeZone of ["UTC", "Asia/Kolkata", "America/Chicago", "Europe/Paris"]) {
    for (const timeZoneName of ["short", "long", "shortOffset", "longOffset"] as const) {
      console.log(date.toLocaleTimeString("en-US", { timeZone, timeZoneName }));
    }
  }
  return Intl.DateTimeFormat().resolvedOptions().timeZone;
}
