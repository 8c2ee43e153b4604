// Key-value state that lasts from one program of the session to the next.

export interface Entry {
  readonly key: string;
  /** Of the value's JSON text, at two bytes a character. */
  readonly sizeBytes: number;
}

export interface Page {
  /** Sorted by key. A page may be short or empty and still have a `nextCursor`. */
  readonly entries: Entry[];
  readonly nextCursor: string | null;
}

/**
 * A copy of the stored value, checked against `T`. A missing key reads as `null`, so write
 * `get<Progress | null>("progress")` unless the key is sure to be there.
 * @capability session.read { key }
 */
export function get<T = unknown>(key: string): T;

/** @capability session.read { key } */
export function has(key: string): boolean;

/**
 * Store a copy of JSON data, up to 1 MB. A `Map`, `Set`, function or bigint is a `TypeError`.
 * @capability session.write { key }
 */
export function set(key: string, value: unknown): void;

/**
 * Gives whether the key existed.
 * @capability session.remove { key }
 */
export function remove(key: string): boolean;

/**
 * Up to `limit` (1 to 1,000) keys that start with `prefix`. Pass `null` as the first `cursor`.
 * @capability session.list { prefix }
 * @capability session.read { key: string }
 */
export function list(prefix: string, limit: number, cursor: string | null): Page;
