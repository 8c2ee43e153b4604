/** Text. Lengths and positions count UTF-16 units; `for...of` yields whole characters. */
interface String {
  readonly [index: number]: string;
  readonly length: number;
  /** A negative index counts from the end. */
  at(index: number): string | undefined;
  charAt(index: number): string;
  charCodeAt(index: number): number;
  codePointAt(index: number): number | undefined;
  concat(...texts: string[]): string;
  endsWith(search: string, end?: number): boolean;
  /** The same as `===`. */
  equals(other: string): boolean;
  includes(search: string, start?: number): boolean;
  indexOf(search: string, start?: number): number;
  /** Whether it has no lone surrogate. */
  isWellFormed(): boolean;
  /** What `for...of` yields. */
  iterator(): Iterator<string>;
  lastIndexOf(search: string, start?: number): number;
  /** Dictionary order: negative, zero or positive. */
  localeCompare(other: string, locales?: Intl.LocalesArgument,
    options?: Intl.CollatorOptions): number;
  match(pattern: string | RegExp): RegExpMatchArray | null;
  /** The pattern needs the `g` flag. */
  matchAll(pattern: RegExp): Iterator<RegExpExecArray>;
  /** `NFC` (the default), `NFD`, `NFKC` or `NFKD`. */
  normalize(form?: string): string;
  padEnd(length: number, filler?: string): string;
  padStart(length: number, filler?: string): string;
  repeat(count: number): string;
  /** Only the first match, unless the pattern has the `g` flag. */
  replace(pattern: string | RegExp, replacement: string): string;
  replace(pattern: string | RegExp, replacer: (match: string, ...args: any[]) => string): string;
  replaceAll(pattern: string | RegExp, replacement: string): string;
  replaceAll(pattern: string | RegExp, replacer: (match: string, ...args: any[]) => string): string;
  search(pattern: string | RegExp): number;
  slice(start?: number, end?: number): string;
  split(separator: string | RegExp, limit?: number): string[];
  startsWith(search: string, start?: number): boolean;
  substr(start: number, length?: number): string;
  substring(start: number, end?: number): string;
  toLocaleLowerCase(locales?: Intl.LocalesArgument): string;
  toLocaleUpperCase(locales?: Intl.LocalesArgument): string;
  toLowerCase(): string;
  toLocaleString(): string;
  toString(): string;
  toUpperCase(): string;
  /** With U+FFFD for each lone surrogate. */
  toWellFormed(): string;
  trim(): string;
  trimEnd(): string;
  trimLeft(): string;
  trimRight(): string;
  trimStart(): string;
  valueOf(): string;
}

/** The first argument of a template's tag. */
interface TemplateStringsArray extends ReadonlyArray<string> {
  /** The same pieces with their escapes as written. */
  readonly raw: readonly string[];
}

interface StringConstructor {
  (value?: any): string;
  fromCharCode(...units: number[]): string;
  fromCodePoint(...codePoints: number[]): string;
  /** A tag that leaves backslashes as they are. */
  raw(template: { raw: readonly string[] }, ...values: any[]): string;
}

declare var String: StringConstructor;
