// Work on source files: numbered reads, search, glob, tree, anchored edits, patches and diffs.

export interface Line {
  /** Counted from 1. */
  line: number;
  /** Without its line end. */
  text: string;
}

export interface ReadResult {
  path: string;
  lines: Line[];
  /** Whether more lines follow. */
  truncated: boolean;
}

export interface SearchOptions {
  /** Where to look; the working directory by default. */
  path?: string;
  /** Which array to fill: `"matches"` (the default), `"files"` or `"counts"`. */
  mode?: string;
  /** `true` by default. */
  caseSensitive?: boolean;
  /** Lines to give on each side of a match, up to 1,000; 0 by default. */
  context?: number;
  /** Globs on the path relative to `path`. `*.ts` means the top level only. */
  include?: string[];
  /** Globs like `include`, over which they win. */
  exclude?: string[];
  /** The most results, from 1 to 1,000 (the default). */
  limit?: number;
}

export interface SearchMatch {
  path: string;
  line: number;
  text: string;
  before: Line[];
  after: Line[];
}

export interface SearchResult {
  matches: SearchMatch[];
  files: string[];
  /** The number of matching lines in each file that has any. */
  counts: { path: string; count: number }[];
  /** Whether there are more results than `limit`. */
  truncated: boolean;
}

export interface TreeEntry {
  /** Absolute. */
  path: string;
  /** `"file"`, `"directory"`, `"symlink"` or `"other"`. */
  kind: string;
  /** 1 for a child of the listed directory, which for `glob` is `/`. */
  depth: number;
  /** Milliseconds since the epoch. */
  modifiedAt: number;
}

export interface Listing {
  /** At most 1,000. */
  entries: TreeEntry[];
  truncated: boolean;
}

export interface EditResult {
  /** `false` if the change could not be placed. Then nothing is written. */
  success: boolean;
  changed: boolean;
  /** The change as a unified diff. */
  diff: string;
  /** Why it could not be placed. `hunk` and `line` count from 1, and are 0 where they do not apply. */
  diagnostics: { hunk: number; line: number; message: string }[];
}

/**
 * `limit` numbered lines (200 by default), starting at line `offset` (1 by default).
 * @capability fs.read { path, recursive: true }
 */
export function read(path: string, offset?: number, limit?: number): ReadResult;

/**
 * The lines that match a regular expression, in order of path. Skips hidden, ignored and binary files.
 * @capability fs.list { path, recursive: true }
 * @capability fs.stat { path, recursive: true }
 * @capability fs.read { path, recursive: true }
 */
export function search(pattern: string, options?: SearchOptions | null): SearchResult;

/**
 * The files whose path from `/` matches, newest first. Skips hidden and ignored files. `*` stays within one name; `**` spans directories.
 * @capability fs.list { path, recursive: true }
 * @capability fs.stat { path, recursive: true }
 * @capability fs.read { path, recursive: true }
 */
export function glob(pattern: string): Listing;

/**
 * What lies below a directory, `depth` levels down (3 by default), in order of path. Skips hidden and ignored entries, and enters no link.
 * @capability fs.list { path, recursive: true }
 * @capability fs.stat { path, recursive: true }
 * @capability fs.read { path, recursive: true }
 */
export function tree(path: string, depth?: number): Listing;

/**
 * Replace the one place where `oldString` stands. If there are several, pass `replaceAll` or `nearLine`. Check `success`: a miss does not throw.
 * @capability fs.read { path, recursive: true }
 * @capability fs.write { path, length: number, diff: string }
 */
export function edit(path: string, oldString: string, newString: string, replaceAll?: boolean, nearLine?: number): EditResult;

/**
 * Insert `text` before a line; one past the last line appends. No line end is added.
 * @capability fs.read { path, recursive: true }
 * @capability fs.write { path, length: number, diff: string }
 */
export function insertAt(path: string, line: number, text: string): EditResult;

/**
 * Apply a unified diff of one file. Each hunk is placed by its lines, which must occur exactly once; its line numbers are not used.
 * @capability fs.read { path, recursive: true }
 * @capability fs.write { path, length: number, diff: string }
 */
export function applyPatch(path: string, patch: string): EditResult;

/** The unified diff from `a` to `b`, with three lines of context; `""` if they are equal. */
export function diffText(a: string, b: string): string;

/**
 * `diffText` of two files.
 * @capability fs.read { path: $a, recursive: true }
 * @capability fs.read { path: $b, recursive: true }
 */
export function diffFiles(a: string, b: string): string;
