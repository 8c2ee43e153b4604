const UNITS: [Intl.RelativeTimeFormatUnit, number][] = [
  ["year", 31536e6],
  ["month", 2592e6],
  ["day", 864e5],
  ["hour", 36e5],
  ["minute", 6e4],
  ["second", 1e3],
];
const rtf = new Intl.RelativeTimeFormat("en", { numeric: "auto" });
function ago(then: Date, now: Date) {
  const diff = then.getTime() - now.getTime();
  for (const [unit, ms] of UNITS) {
    if (Math.abs(diff) >= ms || unit === "second") return rtf.format(Math.round(diff / ms), unit);
  }
}
function main() {
  const now = new Date(Date.UTC(2026, 5, 15, 12));
  const stamps = [
    "2026-06-14T11:00:00Z",
    "2026-06-15T11:15:00Z",
    "2026-09-20",
    "Mon, 01 Jan 2024 00:00:00 GMT",
    "2026-06-15 12:00:00",
    "6/1/2026",
  ];
  return stamps.map((s) => `${s} -> ${ago(new Date(s), now)}`);
}
