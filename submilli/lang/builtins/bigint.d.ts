/** An integer of any size. */
interface BigInt {
  /** `1,234,567` */
  toLocaleString(locales?: Intl.LocalesArgument, options?: Intl.NumberFormatOptions): string;
  toString(radix?: number): string;
  valueOf(): bigint;
}

interface BigIntConstructor {
  /** Throws `RangeError` for a fraction, and `SyntaxError` for text that is no integer. */
  (value: bigint | boolean | number | string): bigint;
  /** Wraps `value` into a signed integer of `bits` bits. */
  asIntN(bits: number, value: bigint): bigint;
  /** Wraps `value` into an unsigned integer of `bits` bits. */
  asUintN(bits: number, value: bigint): bigint;
}

declare var BigInt: BigIntConstructor;
