/** A moment, to the millisecond. Local time is UTC. The setters return the new `getTime()`. */
interface Date {
  /** Milliseconds since 1970 began; `NaN` for an invalid date. */
  getTime(): number;
  valueOf(): number;
  /** Always 0. */
  getTimezoneOffset(): number;
  getFullYear(): number;
  /** From 0 for January to 11. */
  getMonth(): number;
  /** The day of the month, from 1. */
  getDate(): number;
  /** The day of the week, from 0 for Sunday. */
  getDay(): number;
  getHours(): number;
  getMinutes(): number;
  getSeconds(): number;
  getMilliseconds(): number;
  getUTCFullYear(): number;
  /** From 0 for January to 11. */
  getUTCMonth(): number;
  /** The day of the month, from 1. */
  getUTCDate(): number;
  /** The day of the week, from 0 for Sunday. */
  getUTCDay(): number;
  getUTCHours(): number;
  getUTCMinutes(): number;
  getUTCSeconds(): number;
  getUTCMilliseconds(): number;
  setTime(time: number): number;
  setFullYear(year: number, month?: number, day?: number): number;
  setMonth(month: number, day?: number): number;
  setDate(day: number): number;
  setHours(hours: number, minutes?: number, seconds?: number, ms?: number): number;
  setMinutes(minutes: number, seconds?: number, ms?: number): number;
  setSeconds(seconds: number, ms?: number): number;
  setMilliseconds(ms: number): number;
  setUTCFullYear(year: number, month?: number, day?: number): number;
  setUTCMonth(month: number, day?: number): number;
  setUTCDate(day: number): number;
  setUTCHours(hours: number, minutes?: number, seconds?: number, ms?: number): number;
  setUTCMinutes(minutes: number, seconds?: number, ms?: number): number;
  setUTCSeconds(seconds: number, ms?: number): number;
  setUTCMilliseconds(ms: number): number;
  /** `2026-03-05T14:07:09.000Z`. Throws `RangeError` for an invalid date. */
  toISOString(): string;
  toJSON(key?: any): string;
  /** `Thu Mar 05 2026 14:07:09 GMT+0000 (Coordinated Universal Time)` */
  toString(): string;
  /** `Thu Mar 05 2026` */
  toDateString(): string;
  /** `14:07:09 GMT+0000 (Coordinated Universal Time)` */
  toTimeString(): string;
  /** `Thu, 05 Mar 2026 14:07:09 GMT` */
  toUTCString(): string;
  /** `3/5/2026, 2:07:09 PM` */
  toLocaleString(locales?: Intl.LocalesArgument, options?: Intl.DateTimeFormatOptions): string;
  /** `3/5/2026` */
  toLocaleDateString(locales?: Intl.LocalesArgument, options?: Intl.DateTimeFormatOptions): string;
  /** `2:07:09 PM` */
  toLocaleTimeString(locales?: Intl.LocalesArgument, options?: Intl.DateTimeFormatOptions): string;
}

interface DateConstructor {
  /** Now. */
  new (): Date;
  /** From milliseconds, from text as `parse` reads it, or as a copy. */
  new (value: number | string | Date): Date;
  /** `month` counts from 0. A part out of range carries into the next. */
  new (year: number, month: number, day?: number, hours?: number, minutes?: number,
    seconds?: number, ms?: number): Date;
  /** Now, as text. */
  (): string;
  now(): number;
  /** The time of ISO 8601 text, of a date's own text or of `March 5, 2026`; otherwise `NaN`. */
  parse(text: string): number;
  /** The time of these parts. `month` counts from 0. */
  UTC(year: number, month?: number, day?: number, hours?: number, minutes?: number,
    seconds?: number, ms?: number): number;
}

declare var Date: DateConstructor;
