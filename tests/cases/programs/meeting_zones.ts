const people = [
  { name: "Ana", tz: "America/Sao_Paulo" },
  { name: "Raj", tz: "Asia/Kolkata" },
  { name: "Eve", tz: "America/New_York" },
  { name: "Tom", tz: "Europe/London" },
];
function describe(at: Date, timeZone: string) {
  return new Intl.DateTimeFormat("en-US", {
    timeZone,
    weekday: "short",
    month: "short",
    day: "numeric",
    hour: "numeric",
    minute: "2-digit",
    timeZoneName: "short",
  }).format(at);
}
function localHour(at: Date, timeZone: string): number {
  const parts = new Intl.DateTimeFormat("en-US", { timeZone, hour: "2-digit", hourCycle: "h23" }).formatToParts(at);
  return Number(parts.find((p) => p.type === "hour")?.value);
}
function main() {
  const at = new Date("2026-03-10T14:30:00Z");
  return people.map(({ name, tz }) => {
    const hour = localHour(at, tz);
    return {
      name,
      local: describe(at, tz),
      working: hour >= 9 && hour < 18,
    };
  });
}
