function main() {
  const date = new Date(2026, 0, 31, 14, 7, 9, 123);
  console.log(date.getFullYear(), date.getMonth(), date.getDate(), date.getDay());
  console.log(date.getHours(), date.getMinutes(), date.getSeconds(), date.getMilliseconds());
  console.log(date.getUTCFullYear(), date.getUTCDay(), date.getTimezoneOffset());
  console.log(date.setMonth(1), date.toISOString());
  console.log(date.setDate(0), date.setUTCHours(25, -1), date.setSeconds(1.9, 1500), date);
  console.log(date.setFullYear(-1, 11, 31), date.getDay(), date.setMinutes(NaN), date.getDate());
  console.log(date.setMonth(1), date.setFullYear(2024), date.setTime(8.64e15 + 1));
  console.log(Date.UTC(99), Date.UTC(100), Date.UTC(2026, 12, 0), Date.UTC(1e9), Date.UTC(NaN));
  console.log(new Date(-0.5).getTime(), new Date(-1).getHours(), new Date(new Date(5)).getTime());
  const early = new Date(0), late = new Date(1);
  console.log(early < late, +late - +early, early == new Date(0), Date.now() > 1.7e12);
}
