function attempt(work: () => unknown): string {
  try {
    return String(work());
  } catch (error) {
    return (error as Error).name;
  }
}

const styles: Intl.DateTimeFormatOptions[] = [
  {},
  { weekday: "long", year: "numeric", month: "long", day: "numeric" },
  { weekday: "short", month: "short", day: "numeric" },
  { weekday: "narrow" },
  { year: "2-digit", month: "2-digit", day: "2-digit" },
  { year: "numeric", month: "short" },
  { month: "long", day: "numeric", hour: "numeric" },
  { hour: "2-digit", minute: "2-digit" },
  { hour: "numeric", minute: "numeric", second: "numeric", hour12: false },
  { weekday: "short", hour: "numeric", minute: "2-digit" },
  { minute: "2-digit", second: "2-digit" },
  { timeZone: "asia/tokyo" },
  { timeZone: "-09:30", hour12: false },
  { timeZone: "Mars/Olympus" },
  { dateStyle: "medium" },
  { dateStyle: "short", timeStyle: "short" },
  { dateStyle: "full", timeStyle: "full", timeZone: "America/New_York" },
  { timeStyle: "long", timeZone: "America/Los_Angeles" },
  { timeStyle: "long", timeZone: "Asia/Kolkata" },
  { timeStyle: "full", timeZone: "Europe/Paris" },
  { timeStyle: "long" },
  { dateStyle: "long", year: "numeric" },
];

function main() {
  const date = new Date("2026-07-05T00:07:09Z");
  for (const style of styles) {
    console.log(attempt(() => new Intl.DateTimeFormat("en-US", style).format(date)));
    console.log(" ", attempt(() => date.toLocaleString("en-US", style)));
    console.log(" ", attempt(() => date.toLocaleDateString("en", style)));
    console.log(" ", attempt(() => date.toLocaleTimeString(undefined, style)));
  }
  console.log(attempt(() => Intl.DateTimeFormat().format(NaN)), new Date(NaN).toLocaleDateString());
}
