/** Formatting and ordering for `en-US`. Any other locale throws `RangeError`. */
declare namespace Intl {
  type LocalesArgument = string | readonly string[] | undefined;

  interface NumberFormatOptions extends UnsupportedNumberOptions {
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
    minimumSignificantDigits?: number;
    maximumSignificantDigits?: number;
    roundingMode?: "ceil" | "floor" | "expand" | "trunc" | "halfCeil" | "halfFloor" | "halfExpand"
      | "halfTrunc" | "halfEven";
    trailingZeroDisplay?: "auto" | "stripIfInteger";
    compactDisplay?: "short" | "long";
    /** Only `symbol` and `code` are supported. */
    currencyDisplay?: "symbol" | "code" | "narrowSymbol" | "name";
    /** A common one such as `kilometer`, `megabyte` or `hour`; needed by the `unit` style. */
    unit?: string;
    unitDisplay?: "short" | "narrow" | "long";
  }
  /** Each of these throws `RangeError`. */
  interface UnsupportedNumberOptions {
    localeMatcher?: string;
    numberingSystem?: string;
    roundingIncrement?: number;
    roundingPriority?: string;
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
    /** Needs `second`. */
    fractionalSecondDigits?: 1 | 2 | 3;
    hour12?: boolean;
    /** Only `h12` and `h23` are supported. */
    hourCycle?: "h11" | "h12" | "h23" | "h24";
    /** The generic forms are not supported. */
    timeZoneName?: "short" | "long" | "shortOffset" | "longOffset" | "shortGeneric" | "longGeneric";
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
    localeMatcher?: string;
    numberingSystem?: string;
  }
  interface DateTimeFormat {
    /** Formats the present if `date` is left out. */
    format(date?: Date | number): string;
    formatToParts(date?: Date | number): DateTimeFormatPart[];
    resolvedOptions(): { locale: string; calendar: string; numberingSystem: string; timeZone: string };
  }
  type DateTimeFormatPartTypes = "weekday" | "era" | "year" | "month" | "day" | "hour" | "minute"
    | "second" | "fractionalSecond" | "dayPeriod" | "timeZoneName" | "literal";
  interface DateTimeFormatPart {
    type: DateTimeFormatPartTypes;
    value: string;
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

  interface ListFormatOptions {
    type?: "conjunction" | "disjunction" | "unit";
    style?: "long" | "short" | "narrow";
  }
  interface ListFormat {
    /** `a, b, and c` */
    format(items: Iterable<string>): string;
  }
  interface ListFormatConstructor {
    new (locales?: LocalesArgument, options?: ListFormatOptions): ListFormat;
  }
  var ListFormat: ListFormatConstructor;

  type LDMLPluralRule = "zero" | "one" | "two" | "few" | "many" | "other";
  interface PluralRulesOptions {
    type?: "cardinal" | "ordinal";
  }
  interface PluralRules {
    select(count: number): LDMLPluralRule;
  }
  interface PluralRulesConstructor {
    new (locales?: LocalesArgument, options?: PluralRulesOptions): PluralRules;
  }
  var PluralRules: PluralRulesConstructor;

  type RelativeTimeFormatUnitSingular = "year" | "quarter" | "month" | "week" | "day" | "hour"
    | "minute" | "second";
  type RelativeTimeFormatUnit = RelativeTimeFormatUnitSingular | `${RelativeTimeFormatUnitSingular}s`;
  interface RelativeTimeFormatOptions {
    /** `auto` writes `yesterday` for `1 day ago`. */
    numeric?: "always" | "auto";
    style?: "long" | "short" | "narrow";
  }
  interface RelativeTimeFormat {
    /** `in 2 days`, or `2 days ago` for a negative count. */
    format(count: number, unit: RelativeTimeFormatUnit): string;
  }
  interface RelativeTimeFormatConstructor {
    new (locales?: LocalesArgument, options?: RelativeTimeFormatOptions): RelativeTimeFormat;
  }
  var RelativeTimeFormat: RelativeTimeFormatConstructor;
}
