/** A `Set`, or a `Map` for its keys. */
interface ReadonlySetLike<T> {
  readonly size: number;
  has(value: T): boolean;
  keys(): Iterator<T>;
}

interface ReadonlySet<T> extends Iterable<T> {
  readonly size: number;
  difference<U>(other: ReadonlySetLike<U>): Set<T>;
  entries(): Iterator<[T, T]>;
  forEach(visit: (value: T, again: T, set: ReadonlySet<T>) => void, thisArg?: any): void;
  has(value: T): boolean;
  intersection<U>(other: ReadonlySetLike<U>): Set<T & U>;
  isDisjointFrom(other: ReadonlySetLike<unknown>): boolean;
  isSubsetOf(other: ReadonlySetLike<unknown>): boolean;
  isSupersetOf(other: ReadonlySetLike<unknown>): boolean;
  /** The same as `values`. */
  iterator(): Iterator<T>;
  keys(): Iterator<T>;
  symmetricDifference<U>(other: ReadonlySetLike<U>): Set<T | U>;
  union<U>(other: ReadonlySetLike<U>): Set<T | U>;
  values(): Iterator<T>;
}

/** Distinct values in the order they were added. Objects and arrays differ by identity. */
interface Set<T> extends ReadonlySet<T> {
  readonly size: number;
  add(value: T): this;
  clear(): void;
  /** Whether there was such a value. */
  delete(value: T): boolean;
  difference<U>(other: ReadonlySetLike<U>): Set<T>;
  entries(): Iterator<[T, T]>;
  forEach(visit: (value: T, again: T, set: Set<T>) => void, thisArg?: any): void;
  has(value: T): boolean;
  intersection<U>(other: ReadonlySetLike<U>): Set<T & U>;
  isDisjointFrom(other: ReadonlySetLike<unknown>): boolean;
  isSubsetOf(other: ReadonlySetLike<unknown>): boolean;
  isSupersetOf(other: ReadonlySetLike<unknown>): boolean;
  /** The same as `values`. */
  iterator(): Iterator<T>;
  keys(): Iterator<T>;
  symmetricDifference<U>(other: ReadonlySetLike<U>): Set<T | U>;
  union<U>(other: ReadonlySetLike<U>): Set<T | U>;
  values(): Iterator<T>;
}

interface SetConstructor {
  new <T = any>(values?: readonly T[] | null): Set<T>;
  new <T>(values?: Iterable<T> | null): Set<T>;
}

declare var Set: SetConstructor;
