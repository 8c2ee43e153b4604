/** What `for...of` and spread accept: an array, string, `Map`, `Set`, `Uint8Array` or iterator. */
interface Iterable<T> {
}

type IteratorYieldResult<T> = { done?: false; value: T };

type IteratorReturnResult<Last> = { done: true; value: Last };

type IteratorResult<T, Last = any> = IteratorYieldResult<T> | IteratorReturnResult<Last>;

/** Gives its items once. `map`, `filter`, `take`, `drop` and `flatMap` work as items are asked for. */
interface Iterator<T> extends Iterable<T> {
  next(): { done: false; value: T } | { done: true; value: undefined };
  /** Frees the file behind it, if there is one. `for...of` calls it however the loop ends. */
  readonly close?: () => void;
  drop(count: number): Iterator<T>;
  every(test: (value: T, index: number) => unknown): boolean;
  filter<S extends T>(test: (value: T, index: number) => value is S): Iterator<S>;
  filter(test: (value: T, index: number) => unknown): Iterator<T>;
  find<S extends T>(test: (value: T, index: number) => value is S): S | undefined;
  find(test: (value: T, index: number) => unknown): T | undefined;
  flatMap<U>(change: (value: T, index: number) => Iterable<U>): Iterator<U>;
  forEach(visit: (value: T, index: number) => void): void;
  map<U>(change: (value: T, index: number) => U): Iterator<U>;
  reduce(combine: (total: T, value: T, index: number) => T): T;
  reduce(combine: (total: T, value: T, index: number) => T, initial: T): T;
  reduce<U>(combine: (total: U, value: T, index: number) => U, initial: U): U;
  some(test: (value: T, index: number) => unknown): boolean;
  take(count: number): Iterator<T>;
  toArray(): T[];
}

type IterableIterator<T> = Iterator<T>;

type IteratorObject<T> = Iterator<T>;

type ArrayIterator<T> = Iterator<T>;

type MapIterator<T> = Iterator<T>;

type SetIterator<T> = Iterator<T>;

type StringIterator<T> = Iterator<T>;

type RegExpStringIterator<T> = Iterator<T>;
