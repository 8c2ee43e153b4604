// Read, write, list, move, copy and remove the program's files.

export interface Stat {
  /** `"file"`, `"directory"`, `"symlink"` or `"other"`. */
  readonly kind: string;
  /** In bytes; 0 unless it is a file. */
  readonly size: number;
  /** Milliseconds since the epoch. */
  readonly modifiedAt: number;
}

export interface DirEntry {
  readonly name: string;
  /** Absolute. */
  readonly path: string;
  /** `"file"`, `"directory"`, `"symlink"` or `"other"`. */
  readonly kind: string;
  /** In bytes; 0 unless it is a file. */
  readonly size: number;
}

export interface Peek {
  /** The first 256 bytes, read as UTF-8. */
  readonly preview: string;
  /** `"utf-8"`, `"utf-16le"`, `"utf-16be"` or `"latin1"`. */
  readonly encoding: string;
  /** `"crlf"` if the preview has one, else `"lf"`. */
  readonly lineEnding: string;
  /** Of the whole file, in bytes. */
  readonly size: number;
}

export interface MountInfo {
  /** Where the volume appears. */
  readonly path: string;
  /** Always `"named"`. */
  readonly mode: string;
  /** `"read_write"` or `"read_only"`. */
  readonly access: string;
  readonly volume: string;
  /** Bytes, for all users of the volume together; -1 for no limit. */
  readonly sizeLimit: number;
}

export interface Info {
  /** `"none"`, `"ephemeral"` (files last for this run), `"per_session"` or `"named"`. */
  readonly mode: string;
  /** `"read_write"` or `"read_only"`. */
  readonly access: string;
  /** The root's volume in mode `"named"`, else `""`. */
  readonly volume: string;
  /** Bytes; -1 for no limit. */
  readonly sizeLimit: number;
  /** In order of path. */
  readonly mounts: MountInfo[];
}

/** Builds a file of any size. The file appears on `close()`; without that call nothing is saved. */
export interface FileWriter {
  /** Add `line` and a line feed. */
  writeLine(line: string): void;
  writeBytes(bytes: Uint8Array): void;
  /** Put the file in place. Call it once. */
  close(): void;
}

/** The directory that relative paths start from. */
export function cwd(): string;

/** How the root and the mounted volumes are set up. */
export function info(): Info;

/** The size in bytes above which `read` and `readText` give `null`. */
export function maxReadSize(): number;

/**
 * Whether anything is at `path`.
 * @capability fs.stat { path }
 */
export function exists(path: string): boolean;

/**
 * Describe an entry without following a link. `null` if there is none.
 * @capability fs.stat { path }
 */
export function stat(path: string): Stat | null;

/**
 * The number of bytes in a file.
 * @capability fs.stat { path }
 */
export function size(path: string): number;

/**
 * The start of a file, with its encoding and line ends.
 * @capability fs.stat { path }
 */
export function peek(path: string): Peek;

/**
 * A directory's entries in order of name, dot files included.
 * @capability fs.list { path, recursive }
 */
export function list(path: string, recursive: boolean): Iterator<DirEntry>;

/**
 * A file's bytes. A missing file throws; `null` means larger than `maxReadSize()`.
 * @capability fs.read { path }
 */
export function read(path: string): Uint8Array | null;

/**
 * A file's UTF-8 text, without a BOM and with CRLF kept. A missing file throws; `null` means larger than `maxReadSize()`.
 * @capability fs.read { path }
 */
export function readText(path: string): string | null;

/**
 * Up to `length` bytes, starting at `offset`.
 * @capability fs.read { path, length }
 */
export function readBytes(path: string, offset: number, length: number): Uint8Array;

/**
 * The lines of a file of any size, without BOM, LF or CRLF.
 * @capability fs.read { path }
 */
export function lines(path: string): Iterator<string>;

/**
 * A file of any size in pieces of `chunkSize` bytes; the last may be shorter.
 * @capability fs.read { path, chunkSize }
 */
export function bytes(path: string, chunkSize: number): Iterator<Uint8Array>;

/**
 * Create or replace a file in one step. Its directory must exist.
 * @capability fs.write { path, length: number }
 */
export function write(path: string, content: Uint8Array): void;

/**
 * `write` for text, saved as UTF-8.
 * @capability fs.write { path, length: number }
 */
export function writeText(path: string, content: string): void;

/**
 * Add to the end of a file, creating it if need be. Its directory must exist.
 * @capability fs.write { path, length: number }
 */
export function append(path: string, content: Uint8Array): void;

/**
 * `append` for text, saved as UTF-8.
 * @capability fs.write { path, length: number }
 */
export function appendText(path: string, content: string): void;

/**
 * Start a new file, which replaces `path` when the writer is closed.
 * @capability fs.write { path }
 */
export function writer(path: string): FileWriter;

/**
 * Make a directory. With `recursive`, parents are made too and an existing directory is fine.
 * @capability fs.mkdir { path, recursive }
 */
export function mkdir(path: string, recursive: boolean): void;

/**
 * Delete an entry. A directory with contents needs `recursive`. A missing entry throws.
 * @capability fs.remove { path, recursive }
 */
export function remove(path: string, recursive: boolean): void;

/**
 * Give an entry the new path `to`, replacing a file that is there.
 * @capability fs.move { from, to }
 */
export function move(from: string, to: string): void;

/**
 * Copy a file, or with `recursive` a directory, which merges into an existing one.
 * @capability fs.copy { from, to, recursive }
 */
export function copy(from: string, to: string, recursive: boolean): void;
