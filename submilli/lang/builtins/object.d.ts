type PropertyKey = string | number | symbol;

/** What every value but `null` and `undefined` has. */
interface Object {
  /** The class of an instance or error, for its `name`. */
  readonly constructor: Function;
  hasOwnProperty(key: PropertyKey): boolean;
  /** `JSON.stringify(this)`, except that a `bigint` gives its digits and a `Uint8Array` base64. */
  toJson(): string;
  toString(): string;
  valueOf(): Object;
}

interface ObjectConstructor {
  new (): Object;
  assign<T extends {}, U>(target: T, source: U): T & U;
  assign<T extends {}, U, V>(target: T, first: U, second: V): T & U & V;
  assign<T extends {}, U, V, W>(target: T, first: U, second: V, third: W): T & U & V & W;
  assign(target: object, ...sources: any[]): any;
  entries<T>(object: { [key: string]: T } | ArrayLike<T>): [string, T][];
  entries(object: {}): [string, any][];
  /** Shallow. Writing to the object afterwards throws `TypeError`. */
  freeze<T extends Function>(value: T): T;
  freeze<T extends { [key: string]: U | null | undefined | object },
    U extends string | bigint | number | boolean>(value: T): Readonly<T>;
  freeze<T>(value: T): Readonly<T>;
  fromEntries<T = any>(entries: Iterable<readonly [PropertyKey, T]>): { [key: string]: T };
  fromEntries(entries: Iterable<readonly any[]>): any;
  groupBy<K extends PropertyKey, T>(items: Iterable<T>,
    keyOf: (item: T, index: number) => K): Partial<Record<K, T[]>>;
  hasOwn(object: object, key: PropertyKey): boolean;
  /** `===`, except that `NaN` is `NaN` and 0 is not -0. */
  is(a: any, b: any): boolean;
  isFrozen(value: any): boolean;
  /** Keys that are array indexes come first, ascending; the rest in the order they were added. */
  keys(object: {}): string[];
  values<T>(object: { [key: string]: T } | ArrayLike<T>): T[];
  values(object: {}): any[];
}

declare var Object: ObjectConstructor;
