function attempt(work: () => unknown): string {
  try {
    return String(work());
  } catch (error) {
    return (error as Error).name;
  }
}

function main() {
  const day = Temporal.PlainDate.from("2024-01-31");
  console.log(day.year, day.month, day.monthCode, day.day, day.dayOfWeek, day.dayOfYear);
  console.log(day.daysInWeek, day.daysInMonth, day.daysInYear, day.monthsInYear, day.inLeapYear);
  const newYear = day.with({ year: 2027, day: 1 });
  console.log(newYear.weekOfYear, newYear.yearOfWeek, Temporal.PlainDate.compare(day, newYear));
  console.log(`${day.add({ months: 1 })} ${day.subtract("P1Y2M")} ${day.add({ hours: 47 })}`);
  console.log(attempt(() => day.add({ months: 1 }, { overflow: "reject" })));
  for (const largestUnit of ["years", "month", "week", "auto"] as const) {
    console.log(`${day.until("2026-03-01", { largestUnit })} ${day.since("2026-03-01", { largestUnit })}`);
  }
  const up = { largestUnit: "year", smallestUnit: "month", roundingMode: "ceil" } as const;
  console.log(`${day.until("2025-01-02", up)} ${day.since("2025-01-02", up)}`);

  const time = Temporal.PlainTime.from("23:59:59.9999995");
  console.log(time.hour, time.minute, time.second, time.millisecond, time.microsecond, time.nanosecond);
  console.log(`${time.add({ minutes: 2 })} ${time.round("microsecond")} ${time.with({ hour: 1 })}`);
  console.log(`${time.since("12:00")}`, time.toString({ smallestUnit: "minute" }));

  const both = day.toPlainDateTime(time);
  console.log(both.toString({ fractionalSecondDigits: 2, roundingMode: "halfExpand" }));
  console.log(`${both.round({ smallestUnit: "minute", roundingIncrement: 15, roundingMode: "floor" })}`);
  console.log(attempt(() => both.round({ smallestUnit: "minute", roundingIncrement: 7 })));
  console.log(`${both.add("P1MT1S")} ${both.until("2024-03-01T12:00")} ${both.withPlainTime()}`);
  console.log(both.toPlainDate().equals(day), both.toPlainTime().equals("12:00"));

  const month = day.toPlainYearMonth();
  console.log(`${month.subtract({ months: 2 })} ${month.until("2026-03")} ${month.with({ month: 2 }).toPlainDate({ day: 31 })}`);
  console.log(`${day.toPlainMonthDay().with({ monthCode: "M02" }).toPlainDate({ year: 2025 })}`);
  console.log(month.toString({ calendarName: "always" }), attempt(() => day < newYear));
  return { day, time, both, month };
}
