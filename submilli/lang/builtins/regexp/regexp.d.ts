/** The matched text, then the text of each group. With the `g` flag: every match, and no groups. */
interface RegExpMatchArray extends Array<string> {
  /** Where the match starts. */
  index?: number;
  /** The text that was searched. */
  input?: string;
  /** The named groups, if the pattern has any. */
  groups?: { [name: string]: string };
}

/** The matched text, then the text of each group. A group that took no part holds `undefined`. */
interface RegExpExecArray extends Array<string> {
  /** Where the match starts. */
  index: number;
  /** The text that was searched. */
  input: string;
  /** The named groups, if the pattern has any. */
  groups?: { [name: string]: string };
}

/** A regular expression. The flags are `g`, `i`, `m`, `s`, `u` and `y`. */
interface RegExp {
  /** The next match, or `null`. With `g` or `y` it starts at `lastIndex` and moves it. */
  exec(text: string): RegExpExecArray | null;
  /** Whether there is a match. With `g` or `y` it starts at `lastIndex` and moves it. */
  test(text: string): boolean;
  /** `/source/flags` */
  toString(): string;
  /** Where the next search starts, with `g` or `y`. */
  lastIndex: number;
  readonly source: string;
  readonly flags: string;
  readonly global: boolean;
  readonly ignoreCase: boolean;
  readonly multiline: boolean;
  readonly dotAll: boolean;
  readonly unicode: boolean;
  readonly sticky: boolean;
}

interface RegExpConstructor {
  /** Throws `SyntaxError` for a bad pattern or flag. */
  new (pattern: string | RegExp, flags?: string): RegExp;
  (pattern: string | RegExp, flags?: string): RegExp;
  /** A pattern that matches exactly `text`. */
  escape(text: string): string;
}

declare var RegExp: RegExpConstructor;
