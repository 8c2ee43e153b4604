// Parse and build URLs and query strings.

/** Query parameters, decoded. Of a repeated name, the last value stays. */
export type Query = Map<string, string>;

export interface URL {
  /** Lower case and without the colon: `https`. */
  readonly protocol: string;
  /** Lower case, in punycode, without the port. */
  readonly host: string;
  /** `null` for the protocol's default port. */
  readonly port: number | null;
  /** Starts with `/`, and is still percent-encoded. */
  readonly path: string;
  readonly query: Query;
  /** What follows `#`, still percent-encoded; `null` without a `#`. */
  readonly fragment: string | null;
}

/** Split an absolute URL the way a browser does. Anything else is a `TypeError`. */
export function parse(url: string): URL;

/** Join parts into a URL. No part can spill into another; a `.` or `..` in `path` is a `TypeError`. */
export function build(protocol: string, host: string, port: number | null, path: string, query: Query, fragment: string | null): string;

/** Escape all but `A-Z a-z 0-9 - . _ ~`, to put text in a path segment or a query. */
export function encodeComponent(s: string): string;

/** Undo `encodeComponent`. A `+` stays. A broken escape is a `TypeError`. */
export function decodeComponent(s: string): string;

/** Write `a=1&b=x%20y`, without a leading `?`. */
export function encodeQuery(query: Query): string;

/** Read `a=1&b=x+y`, with or without a leading `?`. A `+` is a space. */
export function decodeQuery(s: string): Query;
