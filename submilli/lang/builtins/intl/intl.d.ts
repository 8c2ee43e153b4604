/** Formatting and ordering for `en-US`. Any other locale throws `RangeError`. */
declare namespace Intl {
  type LocalesArgument = string | readonly string[] | undefined;

  interface NumberFormatOptions extends UnsupportedNumberOptions {
    /** `unit` is not supported. */
    style?: "decimal" | "currency" | "percent" | "unit";
    /** An ISO 4217 code such as `USD`; needed by the `currency` style. */
    currency?: string;
    /** `accounting` puts a negative amount in parentheses. */
    currencySign?: "standard" | "accounting";
    /** `compact` writes `1.2M`. */
    notation?: "standard" | "scientific" | "engineering" | "compact";
    signDisplay?: "auto" | "never" | "always" | "exceptZero" | "negative";
    useGrouping?: boolean | "always" | "auto" | "min2" | "true" | "false";
    minimumIntegerDigits?: number;
    minimumFractionDigits?: number;
    maximumFractionDigits?: number;
    maximumSignificantDigits?: number;
  }
  /** Each of these throws `RangeError`. */
  interface UnsupportedNumberOptions {
    compactDisplay?: string;
    currencyDisplay?: string;
    localeMatcher?: string;
    minimumSignificantDigits?: number;
    numberingSystem?: string;
    roundingIncrement?: number;
    roundingMode?: string;
    roundingPriority?: string;
    trailingZeroDisplay?: string;
    unit?: string;
    unitDisplay?: string;
  }
  interface NumberFormat {
    /** Works apart from its object, as in `amounts.map(money.format)`. */
    format(value: number | bigint): string;
  }
  interface NumberFormatConstructor {
    new (locales?: LocalesArgument, options?: NumberFormatOptions): NumberFormat;
    (locales?: LocalesArgument, options?: NumberFormatOptions): NumberFormat;
  }
  var NumberFormat: NumberFormatConstructor;

  interface DateTimeFormatOptions extends UnsupportedDateOptions {
    weekday?: "long" | "short" | "narrow";
    year?: "numeric" | "2-digit";
    month?: "numeric" | "2-digit" | "long" | "short" | "narrow";
    day?: "numeric" | "2-digit";
    hour?: "numeric" | "2-digit";
    minute?: "numeric" | "2-digit";
    second?: "numeric" | "2-digit";
    hour12?: boolean;
    /** An IANA name or an offset; `UTC` unless given. */
    timeZone?: string;
    /** A style stands in for the single fields, and cannot be mixed with them. */
    dateStyle?: "full" | "long" | "medium" | "short";
    timeStyle?: "full" | "long" | "medium" | "short";
  }
  /** Each of these throws `RangeError`. */
  interface UnsupportedDateOptions {
    calendar?: string;
    dayPeriod?: string;
    era?: string;
    formatMatcher?: string;
    fractionalSecondDigits?: number;
    hourCycle?: string;
    localeMatcher?: string;
    numberingSystem?: string;
    timeZoneName?: string;
  }
  interface DateTimeFormat {
    /** Formats the present if `date` is left out. */
    format(date?: Date | number): string;
  }
  interface DateTimeFormatConstructor {
    new (locales?: LocalesArgument, options?: DateTimeFormatOptions): DateTimeFormat;
    (locales?: LocalesArgument, options?: DateTimeFormatOptions): DateTimeFormat;
  }
  var DateTimeFormat: DateTimeFormatConstructor;

  interface CollatorOptions extends UnsupportedCollatorOptions {
    /** Orders runs of digits by value: `a2` before `a10`. */
    numeric?: boolean;
    /** Which differences count: letters alone, also accents, also case, or all (the default). */
    sensitivity?: "base" | "accent" | "case" | "variant";
  }
  /** Each of these throws `RangeError`. */
  interface UnsupportedCollatorOptions {
    caseFirst?: string;
    collation?: string;
    ignorePunctuation?: boolean;
    localeMatcher?: string;
    usage?: string;
  }
  interface Collator {
    /** Dictionary order: -1, 0 or 1. Works apart from its object, as in `names.sort(c.compare)`. */
    compare(one: string, two: string): number;
  }
  interface CollatorConstructor {
    new (locales?: LocalesArgument, options?: CollatorOptions): Collator;
    (locales?: LocalesArgument, options?: CollatorOptions): Collator;
  }
  var Collator: CollatorConstructor;
}
