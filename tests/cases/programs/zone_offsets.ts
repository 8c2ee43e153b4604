function partsIn(date: Date, timeZone: string) {
  const f = new Intl.DateTimeFormat("en-US", { timeZone, hour12: false, year: "numeric", month: "2-digit", day: "2-digit", hour: "2-digit", minute: "2-digit", second: "2-digit" });
  const p: Partial<Record<Intl.DateTimeFormatPartTypes, string>> = {};
  for (const { type, value } of f.formatToParts(date)) p[type] = value;
  return p;
}
function offsetMinutes(date: Date, timeZone: string) {
  const local = new Date(date.toLocaleString("en-US", { timeZone }));
  return Math.round((local.getTime() - date.getTime()) / 60000);
}
function valid(zone: string) {
  try { Intl.DateTimeFormat(undefined, { timeZone: zone }); return true; } catch (e) { return e instanceof RangeError ? false : null; }
}
function main() {
  const at = new Date("2026-11-01T05:30:00Z");
  return ["America/New_York", "Asia/Kathmandu", "Pacific/Auckland", "Europe/Berlin", "Mars/Base"].filter(valid).map((z) => {
    const { year, month, day, hour, minute } = partsIn(at, z);
    return [`${year}-${month}-${day} ${hour}:${minute}`, offsetMinutes(at, z), at.toLocaleTimeString([], { timeZone: z, timeStyle: "long" })];
  });
}
