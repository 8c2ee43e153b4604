/** The name and value pairs of a query, in order. A space is written as `+`. */
interface URLSearchParams extends Iterable<[string, string]> {
  /** The number of pairs. */
  readonly size: number;
  /** The first value under `name`, or `null`. */
  get(name: string): string | null;
  getAll(name: string): string[];
  has(name: string, value?: string): boolean;
  append(name: string, value: string): void;
  /** Leaves one pair under `name`, where the first one stood. */
  set(name: string, value: string): void;
  delete(name: string, value?: string): void;
  /** Orders by name; pairs of one name keep their order. */
  sort(): void;
  forEach(visit: (value: string, name: string, params: URLSearchParams) => void): void;
  keys(): Iterator<string>;
  values(): Iterator<string>;
  entries(): Iterator<[string, string]>;
  /** The encoded query, without `?`. */
  toString(): string;
}

interface URLSearchParamsConstructor {
  new (init?: string | Record<string, string> | Iterable<readonly string[]>): URLSearchParams;
}

declare var URLSearchParams: URLSearchParamsConstructor;

/** A URL, parsed as browsers do. Assigning a part that is not valid changes nothing. */
interface URL {
  /** The whole URL. Assigning one that is not valid throws `TypeError`. */
  href: string;
  readonly origin: string;
  /** With its colon: `https:`. */
  protocol: string;
  username: string;
  password: string;
  /** With the port, unless it is the scheme's usual one. */
  host: string;
  hostname: string;
  port: string;
  pathname: string;
  /** With its `?`, or empty. */
  search: string;
  /** The query's pairs. Changing them changes the URL. */
  readonly searchParams: URLSearchParams;
  /** With its `#`, or empty. */
  hash: string;
  toString(): string;
  toJSON(): string;
}

interface URLConstructor {
  /** Throws `TypeError` if `url`, read against `base`, is not a URL. */
  new (url: string | URL, base?: string | URL): URL;
  canParse(url: string | URL, base?: string | URL): boolean;
}

declare var URL: URLConstructor;
