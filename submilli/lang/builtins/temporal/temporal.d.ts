/** Immutable dates, times and durations: ISO calendar, IANA zones, nanosecond precision. */
declare namespace Temporal {
  type ComparisonResult = -1 | 0 | 1;
  type DateUnit = "year" | "month" | "week" | "day";
  type TimeUnit = "hour" | "minute" | "second" | "millisecond" | "microsecond" | "nanosecond";
  type DateTimeUnit = DateUnit | TimeUnit;
  type PluralUnit<U extends DateTimeUnit> = `${U}s`;
  type SmallestUnit<U extends DateTimeUnit> = U | PluralUnit<U>;
  type LargestUnit<U extends DateTimeUnit> = "auto" | U | PluralUnit<U>;
  type TotalUnit<U extends DateTimeUnit> = U | PluralUnit<U>;
  type RoundingMode = "ceil" | "floor" | "expand" | "trunc" | "halfCeil" | "halfFloor"
    | "halfExpand" | "halfTrunc" | "halfEven";
  /** An IANA name such as `Europe/Paris`, `UTC`, or an offset such as `+05:30`. */
  type TimeZoneLike = string | ZonedDateTime;
  type RelativeTo = ZonedDateTime | PlainDateTime | PlainDate | ZonedDateTimeLike | string;
  type InstantInput = Instant | string;
  type ZonedDateTimeInput = ZonedDateTime | ZonedDateTimeLike | string;
  type PlainDateInput = PlainDate | PlainDateLike | string;
  type PlainTimeInput = PlainTime | PlainTimeLike | string;
  type PlainDateTimeInput = PlainDateTime | PlainDateTimeLike | string;
  type PlainYearMonthInput = PlainYearMonth | PlainYearMonthLike | string;
  type PlainMonthDayInput = PlainMonthDay | PlainMonthDayLike | string;
  type DurationInput = Duration | DurationLike | string;

  interface PlainYearMonthLike {
    year?: number;
    month?: number;
    monthCode?: string;
  }
  interface PlainDateLike extends PlainYearMonthLike {
    day?: number;
  }
  type PlainMonthDayLike = PlainDateLike;
  interface PlainTimeLike {
    hour?: number;
    minute?: number;
    second?: number;
    millisecond?: number;
    microsecond?: number;
    nanosecond?: number;
  }
  interface PlainDateTimeLike extends PlainDateLike, PlainTimeLike {
  }
  interface ZonedDateTimeLike extends PlainDateTimeLike {
    timeZone?: TimeZoneLike;
    offset?: string;
  }
  interface DurationLike extends TimeDurationLike {
    years?: number;
    months?: number;
    weeks?: number;
    days?: number;
  }
  interface TimeDurationLike {
    hours?: number;
    minutes?: number;
    seconds?: number;
    milliseconds?: number;
    microseconds?: number;
    nanoseconds?: number;
  }

  interface AssignmentOptions {
    /** For a field out of range: take the nearest valid value (the default), or throw. */
    overflow?: "constrain" | "reject";
  }
  type ArithmeticOptions = AssignmentOptions;
  interface ToInstantOptions {
    /** For a clock time that the zone skips or repeats. */
    disambiguation?: "compatible" | "earlier" | "later" | "reject";
  }
  interface ZonedDateTimeAssignmentOptions extends AssignmentOptions, ToInstantOptions {
    /** For an offset that disagrees with the zone. */
    offset?: "use" | "prefer" | "ignore" | "reject";
  }
  interface DifferenceOptions<U extends DateTimeUnit> {
    largestUnit?: LargestUnit<U>;
    smallestUnit?: SmallestUnit<U>;
    roundingIncrement?: number;
    /** `trunc` in `since` and `until`, and `halfExpand` in `round`, unless given. */
    roundingMode?: RoundingMode;
  }
  interface RoundOptions<U extends DateTimeUnit> {
    smallestUnit: SmallestUnit<U>;
    roundingIncrement?: number;
    /** `halfExpand` unless given. */
    roundingMode?: RoundingMode;
  }
  type RoundTo<U extends DateTimeUnit> = SmallestUnit<U> | RoundOptions<U>;
  interface DurationArithmeticOptions {
    /** Where the duration starts. Years, months and weeks have no length without it. */
    relativeTo?: RelativeTo;
  }
  interface DurationRoundOptions extends DifferenceOptions<DateTimeUnit>, DurationArithmeticOptions {
  }
  interface DurationTotalOptions extends DurationArithmeticOptions {
    unit: TotalUnit<DateTimeUnit>;
  }
  interface ToStringPrecisionOptions {
    fractionalSecondDigits?: "auto" | 0 | 1 | 2 | 3 | 4 | 5 | 6 | 7 | 8 | 9;
    smallestUnit?: SmallestUnit<"minute" | "second" | "millisecond" | "microsecond" | "nanosecond">;
    /** `trunc` unless given. */
    roundingMode?: RoundingMode;
  }
  interface ShowCalendarOption {
    calendarName?: "auto" | "always" | "never" | "critical";
  }
  interface CalendarTypeToStringOptions extends ToStringPrecisionOptions, ShowCalendarOption {
  }
  interface InstantToStringOptions extends ToStringPrecisionOptions {
    timeZone?: TimeZoneLike;
  }
  interface ZonedDateTimeToStringOptions extends CalendarTypeToStringOptions {
    timeZoneName?: "auto" | "never" | "critical";
    offset?: "auto" | "never";
  }

  /** The present. The zone is `UTC` unless one is given. */
  namespace Now {
    function instant(): Instant;
    function timeZoneId(): string;
    function zonedDateTimeISO(timeZone?: TimeZoneLike): ZonedDateTime;
    /** Another name for `zonedDateTimeISO`. */
    function zonedDateTime(timeZone?: TimeZoneLike): ZonedDateTime;
    function plainDateTimeISO(timeZone?: TimeZoneLike): PlainDateTime;
    function plainDateISO(timeZone?: TimeZoneLike): PlainDate;
    function plainTimeISO(timeZone?: TimeZoneLike): PlainTime;
  }

  /** An exact moment, in no zone: `2026-03-05T14:07:09Z`. */
  class Instant {
    constructor(epochNanoseconds: bigint);
    static from(item: InstantInput): Instant;
    static compare(one: InstantInput, two: InstantInput): ComparisonResult;
    static fromEpochMilliseconds(epochMilliseconds: number): Instant;
    static fromEpochNanoseconds(epochNanoseconds: bigint): Instant;
    readonly epochMilliseconds: number;
    readonly epochNanoseconds: bigint;
    add(duration: Duration | TimeDurationLike | string): Instant;
    subtract(duration: Duration | TimeDurationLike | string): Instant;
    until(other: InstantInput, options?: DifferenceOptions<TimeUnit>): Duration;
    since(other: InstantInput, options?: DifferenceOptions<TimeUnit>): Duration;
    equals(other: InstantInput): boolean;
    round(to: RoundTo<TimeUnit>): Instant;
    toZonedDateTimeISO(timeZone: TimeZoneLike): ZonedDateTime;
    toString(options?: InstantToStringOptions): string;
    toJSON(): string;
    toLocaleString(locales?: Intl.LocalesArgument, options?: Intl.DateTimeFormatOptions): string;
    /** Throws `TypeError`, so that `<` and `+` give no wrong answer. */
    valueOf(): never;
  }

  /** A moment as a zone's clocks show it: `2026-03-05T15:07:09+01:00[Europe/Paris]`. */
  class ZonedDateTime {
    constructor(epochNanoseconds: bigint, timeZone: string);
    static from(item: ZonedDateTimeInput, options?: ZonedDateTimeAssignmentOptions): ZonedDateTime;
    static compare(one: ZonedDateTimeInput, two: ZonedDateTimeInput): ComparisonResult;
    readonly year: number;
    /** From 1 for January. */
    readonly month: number;
    readonly monthCode: string;
    readonly day: number;
    /** From 1 for Monday to 7. */
    readonly dayOfWeek: number;
    readonly dayOfYear: number;
    /** The ISO 8601 week, which belongs to `yearOfWeek`. */
    readonly weekOfYear: number | undefined;
    readonly yearOfWeek: number | undefined;
    readonly daysInWeek: number;
    readonly daysInMonth: number;
    readonly daysInYear: number;
    readonly calendarId: string;
    readonly monthsInYear: number;
    readonly inLeapYear: boolean;
    readonly hour: number;
    readonly minute: number;
    readonly second: number;
    readonly millisecond: number;
    readonly microsecond: number;
    readonly nanosecond: number;
    readonly epochMilliseconds: number;
    readonly epochNanoseconds: bigint;
    readonly hoursInDay: number;
    /** `+01:00` */
    readonly offset: string;
    readonly offsetNanoseconds: number;
    readonly timeZoneId: string;
    add(duration: DurationInput, options?: ArithmeticOptions): ZonedDateTime;
    subtract(duration: DurationInput, options?: ArithmeticOptions): ZonedDateTime;
    until(other: ZonedDateTimeInput, options?: DifferenceOptions<DateTimeUnit>): Duration;
    since(other: ZonedDateTimeInput, options?: DifferenceOptions<DateTimeUnit>): Duration;
    equals(other: ZonedDateTimeInput): boolean;
    round(to: RoundTo<"day" | TimeUnit>): ZonedDateTime;
    startOfDay(): ZonedDateTime;
    with(fields: ZonedDateTimeLike, options?: ZonedDateTimeAssignmentOptions): ZonedDateTime;
    withPlainTime(time?: PlainTimeInput): ZonedDateTime;
    /** The same moment in another zone. */
    withTimeZone(timeZone: TimeZoneLike): ZonedDateTime;
    toInstant(): Instant;
    toPlainDate(): PlainDate;
    toPlainDateTime(): PlainDateTime;
    toPlainTime(): PlainTime;
    toString(options?: ZonedDateTimeToStringOptions): string;
    toJSON(): string;
    toLocaleString(locales?: Intl.LocalesArgument, options?: Intl.DateTimeFormatOptions): string;
    /** Throws `TypeError`, so that `<` and `+` give no wrong answer. */
    valueOf(): never;
  }

  /** A calendar day: `2026-03-05`. */
  class PlainDate {
    constructor(year: number, month: number, day: number);
    static from(item: PlainDateInput, options?: AssignmentOptions): PlainDate;
    static compare(one: PlainDateInput, two: PlainDateInput): ComparisonResult;
    readonly year: number;
    /** From 1 for January. */
    readonly month: number;
    readonly monthCode: string;
    readonly day: number;
    /** From 1 for Monday to 7. */
    readonly dayOfWeek: number;
    readonly dayOfYear: number;
    /** The ISO 8601 week, which belongs to `yearOfWeek`. */
    readonly weekOfYear: number | undefined;
    readonly yearOfWeek: number | undefined;
    readonly daysInWeek: number;
    readonly daysInMonth: number;
    readonly daysInYear: number;
    readonly calendarId: string;
    readonly monthsInYear: number;
    readonly inLeapYear: boolean;
    add(duration: DurationInput, options?: ArithmeticOptions): PlainDate;
    subtract(duration: DurationInput, options?: ArithmeticOptions): PlainDate;
    until(other: PlainDateInput, options?: DifferenceOptions<DateUnit>): Duration;
    since(other: PlainDateInput, options?: DifferenceOptions<DateUnit>): Duration;
    equals(other: PlainDateInput): boolean;
    with(fields: PlainDateLike, options?: AssignmentOptions): PlainDate;
    toPlainDateTime(time?: PlainTimeInput): PlainDateTime;
    toPlainMonthDay(): PlainMonthDay;
    toPlainYearMonth(): PlainYearMonth;
    /** At the start of the day unless `plainTime` is given. */
    toZonedDateTime(zone: string | { timeZone: TimeZoneLike; plainTime?: PlainTimeInput }): ZonedDateTime;
    toString(options?: ShowCalendarOption): string;
    toJSON(): string;
    toLocaleString(locales?: Intl.LocalesArgument, options?: Intl.DateTimeFormatOptions): string;
    /** Throws `TypeError`, so that `<` and `+` give no wrong answer. */
    valueOf(): never;
  }

  /** A clock time: `14:07:09`. Arithmetic wraps at midnight. */
  class PlainTime {
    constructor(hour?: number, minute?: number, second?: number, millisecond?: number,
      microsecond?: number, nanosecond?: number);
    static from(item: PlainTimeInput, options?: AssignmentOptions): PlainTime;
    static compare(one: PlainTimeInput, two: PlainTimeInput): ComparisonResult;
    readonly hour: number;
    readonly minute: number;
    readonly second: number;
    readonly millisecond: number;
    readonly microsecond: number;
    readonly nanosecond: number;
    add(duration: DurationInput, options?: ArithmeticOptions): PlainTime;
    subtract(duration: DurationInput, options?: ArithmeticOptions): PlainTime;
    until(other: PlainTimeInput, options?: DifferenceOptions<TimeUnit>): Duration;
    since(other: PlainTimeInput, options?: DifferenceOptions<TimeUnit>): Duration;
    equals(other: PlainTimeInput): boolean;
    round(to: RoundTo<TimeUnit>): PlainTime;
    with(fields: PlainTimeLike, options?: AssignmentOptions): PlainTime;
    toString(options?: ToStringPrecisionOptions): string;
    toJSON(): string;
    toLocaleString(locales?: Intl.LocalesArgument, options?: Intl.DateTimeFormatOptions): string;
    /** Throws `TypeError`, so that `<` and `+` give no wrong answer. */
    valueOf(): never;
  }

  /** A day and a clock time, in no zone: `2026-03-05T14:07:09`. */
  class PlainDateTime {
    constructor(year: number, month: number, day: number, hour?: number, minute?: number,
      second?: number, millisecond?: number, microsecond?: number, nanosecond?: number);
    static from(item: PlainDateTimeInput, options?: AssignmentOptions): PlainDateTime;
    static compare(one: PlainDateTimeInput, two: PlainDateTimeInput): ComparisonResult;
    readonly year: number;
    /** From 1 for January. */
    readonly month: number;
    readonly monthCode: string;
    readonly day: number;
    /** From 1 for Monday to 7. */
    readonly dayOfWeek: number;
    readonly dayOfYear: number;
    /** The ISO 8601 week, which belongs to `yearOfWeek`. */
    readonly weekOfYear: number | undefined;
    readonly yearOfWeek: number | undefined;
    readonly daysInWeek: number;
    readonly daysInMonth: number;
    readonly daysInYear: number;
    readonly calendarId: string;
    readonly monthsInYear: number;
    readonly inLeapYear: boolean;
    readonly hour: number;
    readonly minute: number;
    readonly second: number;
    readonly millisecond: number;
    readonly microsecond: number;
    readonly nanosecond: number;
    add(duration: DurationInput, options?: ArithmeticOptions): PlainDateTime;
    subtract(duration: DurationInput, options?: ArithmeticOptions): PlainDateTime;
    until(other: PlainDateTimeInput, options?: DifferenceOptions<DateTimeUnit>): Duration;
    since(other: PlainDateTimeInput, options?: DifferenceOptions<DateTimeUnit>): Duration;
    equals(other: PlainDateTimeInput): boolean;
    round(to: RoundTo<"day" | TimeUnit>): PlainDateTime;
    with(fields: PlainDateTimeLike, options?: AssignmentOptions): PlainDateTime;
    withPlainTime(time?: PlainTimeInput): PlainDateTime;
    toPlainDate(): PlainDate;
    toPlainTime(): PlainTime;
    toPlainMonthDay(): PlainMonthDay;
    toPlainYearMonth(): PlainYearMonth;
    toZonedDateTime(timeZone: TimeZoneLike, options?: ToInstantOptions): ZonedDateTime;
    toString(options?: CalendarTypeToStringOptions): string;
    toJSON(): string;
    toLocaleString(locales?: Intl.LocalesArgument, options?: Intl.DateTimeFormatOptions): string;
    /** Throws `TypeError`, so that `<` and `+` give no wrong answer. */
    valueOf(): never;
  }

  /** A month of one year: `2026-03`. */
  class PlainYearMonth {
    constructor(year: number, month: number);
    static from(item: PlainYearMonthInput, options?: AssignmentOptions): PlainYearMonth;
    static compare(one: PlainYearMonthInput, two: PlainYearMonthInput): ComparisonResult;
    readonly year: number;
    /** From 1 for January. */
    readonly month: number;
    readonly monthCode: string;
    readonly daysInMonth: number;
    readonly daysInYear: number;
    readonly monthsInYear: number;
    readonly inLeapYear: boolean;
    add(duration: DurationInput, options?: ArithmeticOptions): PlainYearMonth;
    subtract(duration: DurationInput, options?: ArithmeticOptions): PlainYearMonth;
    until(other: PlainYearMonthInput, options?: DifferenceOptions<"year" | "month">): Duration;
    since(other: PlainYearMonthInput, options?: DifferenceOptions<"year" | "month">): Duration;
    equals(other: PlainYearMonthInput): boolean;
    with(fields: PlainYearMonthLike, options?: AssignmentOptions): PlainYearMonth;
    toPlainDate(fields: { day: number }): PlainDate;
    toString(options?: ShowCalendarOption): string;
    toJSON(): string;
    /** Throws `TypeError`, so that `<` and `+` give no wrong answer. */
    valueOf(): never;
  }

  /** A day that comes round each year: `03-05`. */
  class PlainMonthDay {
    constructor(month: number, day: number);
    static from(item: PlainMonthDayInput, options?: AssignmentOptions): PlainMonthDay;
    readonly month: number;
    readonly monthCode: string;
    readonly day: number;
    equals(other: PlainMonthDayInput): boolean;
    with(fields: PlainMonthDayLike, options?: AssignmentOptions): PlainMonthDay;
    toPlainDate(fields: { year: number }): PlainDate;
    toString(options?: ShowCalendarOption): string;
    toJSON(): string;
    /** Throws `TypeError`, so that `<` and `+` give no wrong answer. */
    valueOf(): never;
  }

  /** A length of time: `P1Y2M3DT4H`. Its fields are whole numbers of one sign. */
  class Duration {
    constructor(years?: number, months?: number, weeks?: number, days?: number, hours?: number,
      minutes?: number, seconds?: number, milliseconds?: number, microseconds?: number,
      nanoseconds?: number);
    constructor(fields: DurationLike);
    static from(item: DurationInput): Duration;
    static compare(one: DurationInput, two: DurationInput,
      options?: DurationArithmeticOptions): ComparisonResult;
    readonly years: number;
    readonly months: number;
    readonly weeks: number;
    readonly days: number;
    readonly hours: number;
    readonly minutes: number;
    readonly seconds: number;
    readonly milliseconds: number;
    readonly microseconds: number;
    readonly nanoseconds: number;
    readonly sign: -1 | 0 | 1;
    /** Whether every field is zero. */
    readonly blank: boolean;
    abs(): Duration;
    negated(): Duration;
    /** Neither duration may have years, months or weeks. */
    add(other: DurationInput): Duration;
    subtract(other: DurationInput): Duration;
    round(to: SmallestUnit<DateTimeUnit> | DurationRoundOptions): Duration;
    /** The whole length in one unit, with a fraction. */
    total(of: TotalUnit<DateTimeUnit> | DurationTotalOptions): number;
    with(fields: DurationLike): Duration;
    toString(options?: ToStringPrecisionOptions): string;
    toJSON(): string;
    /** Throws `TypeError`, so that `<` and `+` give no wrong answer. */
    valueOf(): never;
  }
}
