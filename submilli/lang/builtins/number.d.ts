interface Number {
  toExponential(fractionDigits?: number): string;
  /** Rounds the exact value, so 1.005 gives `1.00`. */
  toFixed(fractionDigits?: number): string;
  /** `1,234,567.892` */
  toLocaleString(locales?: Intl.LocalesArgument, options?: Intl.NumberFormatOptions): string;
  toPrecision(digits?: number): string;
  toString(radix?: number): string;
  valueOf(): number;
}

interface NumberConstructor {
  (value?: any): number;
  readonly EPSILON: number;
  readonly MAX_SAFE_INTEGER: number;
  readonly MAX_VALUE: number;
  readonly MIN_SAFE_INTEGER: number;
  readonly MIN_VALUE: number;
  readonly NaN: number;
  readonly NEGATIVE_INFINITY: number;
  readonly POSITIVE_INFINITY: number;
  isFinite(value: unknown): boolean;
  isInteger(value: unknown): boolean;
  isNaN(value: unknown): boolean;
  isSafeInteger(value: unknown): boolean;
  parseFloat(text: string): number;
  parseInt(text: string, radix?: number): number;
}

declare var Number: NumberConstructor;

declare var NaN: number;

declare var Infinity: number;

/** The number at the start of `text`, or `NaN`. */
declare function parseFloat(text: string): number;

/** The integer at the start of `text`, or `NaN`. */
declare function parseInt(text: string, radix?: number): number;

declare function isFinite(value: number): boolean;

declare function isNaN(value: number): boolean;
