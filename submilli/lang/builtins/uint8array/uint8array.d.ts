interface Base64Options {
  alphabet?: "base64" | "base64url";
  /** For encoding. Decoding accepts text with or without `=`. */
  omitPadding?: boolean;
}

/** A fixed number of bytes. A number that is stored wraps into 0 to 255. */
interface Uint8Array extends Iterable<number> {
  [index: number]: number;
  readonly length: number;
  readonly byteLength: number;
  at(index: number): number | undefined;
  copyWithin(target: number, start: number, end?: number): Uint8Array;
  entries(): Iterator<[number, number]>;
  /** Whether both hold the same bytes. */
  equals(other: Uint8Array): boolean;
  every(test: (value: number, index: number, array: Uint8Array) => unknown, thisArg?: any): boolean;
  fill(value: number, start?: number, end?: number): Uint8Array;
  filter(test: (value: number, index: number, array: Uint8Array) => unknown,
    thisArg?: any): Uint8Array;
  find(test: (value: number, index: number, array: Uint8Array) => unknown,
    thisArg?: any): number | undefined;
  findIndex(test: (value: number, index: number, array: Uint8Array) => unknown,
    thisArg?: any): number;
  findLast(test: (value: number, index: number, array: Uint8Array) => unknown,
    thisArg?: any): number | undefined;
  findLastIndex(test: (value: number, index: number, array: Uint8Array) => unknown,
    thisArg?: any): number;
  forEach(visit: (value: number, index: number, array: Uint8Array) => void, thisArg?: any): void;
  includes(value: number, fromIndex?: number): boolean;
  indexOf(value: number, fromIndex?: number): number;
  /** The same as `values`. */
  iterator(): Iterator<number>;
  join(separator?: string): string;
  keys(): Iterator<number>;
  lastIndexOf(value: number, fromIndex?: number): number;
  map(change: (value: number, index: number, array: Uint8Array) => number,
    thisArg?: any): Uint8Array;
  reduce(combine: (total: number, value: number, index: number, array: Uint8Array) => number,
    initial?: number): number;
  reduce<U>(combine: (total: U, value: number, index: number, array: Uint8Array) => U,
    initial: U): U;
  reduceRight(combine: (total: number, value: number, index: number, array: Uint8Array) => number,
    initial?: number): number;
  reduceRight<U>(combine: (total: U, value: number, index: number, array: Uint8Array) => U,
    initial: U): U;
  reverse(): Uint8Array;
  /** Copies `source` in at `offset`. Throws `RangeError` if it does not fit. */
  set(source: ArrayLike<number>, offset?: number): void;
  /** A copy. */
  slice(start?: number, end?: number): Uint8Array;
  some(test: (value: number, index: number, array: Uint8Array) => unknown, thisArg?: any): boolean;
  /** In place. Without `compare` it orders by value. */
  sort(compare?: (a: number, b: number) => number): Uint8Array;
  /** A view of the same bytes. */
  subarray(start?: number, end?: number): Uint8Array;
  toBase64(options?: Base64Options): string;
  /** Lower case. */
  toHex(): string;
  toReversed(): Uint8Array;
  toSorted(compare?: (a: number, b: number) => number): Uint8Array;
  toString(): string;
  values(): Iterator<number>;
  /** A copy with one byte replaced. */
  with(index: number, value: number): Uint8Array;
}

interface Uint8ArrayConstructor {
  /** So many zeros, or a copy of the numbers. */
  new (source?: number | Iterable<number> | ArrayLike<number>): Uint8Array;
  readonly BYTES_PER_ELEMENT: number;
  /** `length` zeros. */
  alloc(length: number): Uint8Array;
  from(items: Iterable<number> | ArrayLike<number>): Uint8Array;
  from<T>(items: Iterable<T> | ArrayLike<T>, change: (value: T, index: number) => number,
    thisArg?: any): Uint8Array;
  fromArray(numbers: readonly number[]): Uint8Array;
  /** Throws `SyntaxError` for bad text. */
  fromBase64(text: string, options?: Base64Options): Uint8Array;
  /** A copy. */
  fromBytes(bytes: Uint8Array): Uint8Array;
  /** Throws `SyntaxError` for an odd length or a bad digit. */
  fromHex(text: string): Uint8Array;
  readonly new: (numbers: readonly number[]) => Uint8Array;
  of(...numbers: number[]): Uint8Array;
}

declare var Uint8Array: Uint8ArrayConstructor;
