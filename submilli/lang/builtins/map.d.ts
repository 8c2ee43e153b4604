interface ReadonlyMap<K, V> extends Iterable<[K, V]> {
  readonly size: number;
  entries(): Iterator<[K, V]>;
  forEach(visit: (value: V, key: K, map: ReadonlyMap<K, V>) => void, thisArg?: any): void;
  get(key: K): V | undefined;
  has(key: K): boolean;
  /** The same as `entries`. */
  iterator(): Iterator<[K, V]>;
  keys(): Iterator<K>;
  values(): Iterator<V>;
}

/** Entries in the order they were added. An object or array is a key by identity. */
interface Map<K, V> extends ReadonlyMap<K, V> {
  readonly size: number;
  clear(): void;
  /** Whether there was such a key. */
  delete(key: K): boolean;
  entries(): Iterator<[K, V]>;
  forEach(visit: (value: V, key: K, map: Map<K, V>) => void, thisArg?: any): void;
  get(key: K): V | undefined;
  has(key: K): boolean;
  /** The same as `entries`. */
  iterator(): Iterator<[K, V]>;
  keys(): Iterator<K>;
  set(key: K, value: V): this;
  values(): Iterator<V>;
}

interface MapConstructor {
  new (): Map<any, any>;
  new <K, V>(entries?: readonly (readonly [K, V])[] | null): Map<K, V>;
  new <K, V>(entries?: Iterable<readonly [K, V]> | null): Map<K, V>;
  groupBy<K, T>(items: Iterable<T>, keyOf: (item: T, index: number) => K): Map<K, T[]>;
}

declare var Map: MapConstructor;
