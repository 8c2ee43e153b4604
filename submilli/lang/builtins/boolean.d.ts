interface Boolean {
  toString(): string;
  valueOf(): boolean;
}

interface BooleanConstructor {
  (value?: unknown): boolean;
}

declare var Boolean: BooleanConstructor;

/** Throws an `Error` with `message` unless the condition holds. */
declare function assert(condition: unknown, message?: string): asserts condition;
