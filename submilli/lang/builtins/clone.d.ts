/** A deep copy of data, cycles included. An instance becomes a plain object; a function throws. */
declare function structuredClone<T = any>(value: T): T;
