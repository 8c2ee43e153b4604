/** A list. It has no holes: a gap holds `undefined`. */
interface Array<T> {
  [index: number]: T;
  /** Assigning it cuts the array short, or fills it up with `undefined`. */
  length: number;
  /** A negative index counts from the end. */
  at(index: number): T | undefined;
  concat(...items: (T | readonly T[])[]): T[];
  copyWithin(target: number, start: number, end?: number): this;
  entries(): Iterator<[number, T]>;
  every<S extends T>(test: (value: T, index: number, array: T[]) => value is S,
    thisArg?: any): this is S[];
  every(test: (value: T, index: number, array: T[]) => unknown, thisArg?: any): boolean;
  fill(value: T, start?: number, end?: number): this;
  filter<S extends T>(test: (value: T, index: number, array: T[]) => value is S,
    thisArg?: any): S[];
  filter(test: (value: T, index: number, array: T[]) => unknown, thisArg?: any): T[];
  find<S extends T>(test: (value: T, index: number, array: T[]) => value is S,
    thisArg?: any): S | undefined;
  find(test: (value: T, index: number, array: T[]) => unknown, thisArg?: any): T | undefined;
  findIndex(test: (value: T, index: number, array: T[]) => unknown, thisArg?: any): number;
  findLast<S extends T>(test: (value: T, index: number, array: T[]) => value is S,
    thisArg?: any): S | undefined;
  findLast(test: (value: T, index: number, array: T[]) => unknown, thisArg?: any): T | undefined;
  findLastIndex(test: (value: T, index: number, array: T[]) => unknown, thisArg?: any): number;
  flat(depth?: 1): Flattened<T>[];
  flat(depth: 0): T[];
  flat(depth: 2): Flattened<Flattened<T>>[];
  flat(depth?: number): Flattened<Flattened<Flattened<Flattened<Flattened<T>>>>>[];
  flatMap<U>(change: (value: T, index: number, array: T[]) => U | readonly U[], thisArg?: any): U[];
  forEach(visit: (value: T, index: number, array: T[]) => void, thisArg?: any): void;
  includes(value: T, fromIndex?: number): boolean;
  indexOf(value: T, fromIndex?: number): number;
  /** The separator is a comma unless given. `null` and `undefined` are written as nothing. */
  join(separator?: string): string;
  keys(): Iterator<number>;
  lastIndexOf(value: T, fromIndex?: number): number;
  map<U>(change: (value: T, index: number, array: T[]) => U, thisArg?: any): U[];
  pop(): T | undefined;
  /** Gives the new length. */
  push(...items: T[]): number;
  reduce(combine: (total: T, value: T, index: number, array: T[]) => T): T;
  reduce(combine: (total: T, value: T, index: number, array: T[]) => T, initial: T): T;
  reduce<U>(combine: (total: U, value: T, index: number, array: T[]) => U, initial: U): U;
  reduceRight(combine: (total: T, value: T, index: number, array: T[]) => T): T;
  reduceRight(combine: (total: T, value: T, index: number, array: T[]) => T, initial: T): T;
  reduceRight<U>(combine: (total: U, value: T, index: number, array: T[]) => U, initial: U): U;
  reverse(): T[];
  shift(): T | undefined;
  slice(start?: number, end?: number): T[];
  some(test: (value: T, index: number, array: T[]) => unknown, thisArg?: any): boolean;
  /** In place and stable. Without `compare` it orders by text, so 10 comes before 9. */
  sort(compare?: (a: T, b: T) => number): this;
  /** Gives what it removed. */
  splice(start: number, deleteCount?: number, ...items: T[]): T[];
  toReversed(): T[];
  toSorted(compare?: (a: T, b: T) => number): T[];
  toSpliced(start: number, deleteCount?: number, ...items: T[]): T[];
  toString(): string;
  /** Gives the new length. */
  unshift(...items: T[]): number;
  values(): Iterator<T>;
  /** A copy with one item replaced. */
  with(index: number, value: T): T[];
}

/** What one level of `flat` makes of an item. */
type Flattened<T> = T extends readonly (infer Item)[] ? Item : T;

type ConcatArray<T> = readonly T[];

interface ArrayLike<T> {
  readonly [index: number]: T;
  readonly length: number;
}

interface ArrayConstructor {
  /** `length` times `undefined`. */
  new (length?: number): any[];
  new <T>(length: number): T[];
  new <T>(...items: T[]): T[];
  (length?: number): any[];
  <T>(length: number): T[];
  <T>(...items: T[]): T[];
  from<T>(items: Iterable<T> | ArrayLike<T>): T[];
  from<T, U>(items: Iterable<T> | ArrayLike<T>, change: (value: T, index: number) => U,
    thisArg?: any): U[];
  isArray(value: any): value is any[];
  of<T>(...items: T[]): T[];
}

declare var Array: ArrayConstructor;
