// HTTPS requests, and downloads into the filesystem.

/** Header names to values: `new Map([["accept", "text/csv"]])`. Names are lower case in a response. */
export type Headers = Map<string, string>;

/** The answer to a request. An error status is an answer too: test `ok`. */
export interface Response {
  readonly status: number;
  /** The reason phrase, such as `Not Found`. It may be empty. */
  readonly statusText: string;
  /** Whether `status` is from 200 to 299. */
  readonly ok: boolean;
  readonly headers: Headers;
  /** The body as text. For anything but UTF-8, use `download`. */
  readonly body: string;
  /** Where the answer came from, once redirects were followed. */
  readonly url: string;
  /** The parsed body. Give it a type with `as T`. Throws `SyntaxError` if it is not JSON. */
  json(): unknown;
  /** Throws an `Error` unless `ok`. */
  throwForStatus(): void;
  toString(): string;
}

export interface DownloadOptions {
  headers?: Headers | null;
  /** Replace a file that is already there. Default `false`. */
  overwrite?: boolean;
  /** Unpack gzip or zstd, told by `content-encoding` or else a `.gz` or `.zst` URL. Default `false`. */
  decompress?: boolean;
  /** The most bytes to receive, and the most to write. Default 52,428,800. */
  maxBytes?: number;
  /** Milliseconds for the whole download. Default 60,000. */
  timeout?: number;
}

export interface DownloadResult {
  /** The body is saved whatever the status. */
  readonly status: number;
  /** The `path` argument. */
  readonly path: string;
  /** The size of the saved file. */
  readonly bytesWritten: number;
  /** In lower case; `""` if the server gave none. */
  readonly contentType: string;
  /** Where the file came from, once redirects were followed. */
  readonly finalUrl: string;
  readonly duration_ms: number;
  /** Its fields, so that `main` can return it. */
  toJSON(): unknown;
  toString(): string;
}

/**
 * Send a GET. Like every request, it follows up to 10 redirects and has 30 seconds.
 * @capability http.get { host: $url.host, path: $url.path, body_size: number, timeout_ms: number }
 */
export function get(url: string, headers?: Headers | null): Response;

/**
 * Send a POST. An object or array goes as JSON, a string as UTF-8 text.
 * @capability http.post { host: $url.host, path: $url.path, body_size: number, timeout_ms: number }
 */
export function post(url: string, body?: string | Uint8Array | {} | unknown[] | null, headers?: Headers | null): Response;

/**
 * Send a PUT, with a body as for `post`.
 * @capability http.put { host: $url.host, path: $url.path, body_size: number, timeout_ms: number }
 */
export function put(url: string, body?: string | Uint8Array | {} | unknown[] | null, headers?: Headers | null): Response;

/**
 * Send a PATCH, with a body as for `post`.
 * @capability http.patch { host: $url.host, path: $url.path, body_size: number, timeout_ms: number }
 */
export function patch(url: string, body?: string | Uint8Array | {} | unknown[] | null, headers?: Headers | null): Response;

/**
 * Send a DELETE. Import it through the module: `http.delete(url)`.
 * @capability http.delete { host: $url.host, path: $url.path, body_size: number, timeout_ms: number }
 */
export function delete(url: string, headers?: Headers | null): Response;

/**
 * Send a HEAD. The response has an empty body.
 * @capability http.head { host: $url.host, path: $url.path, body_size: number, timeout_ms: number }
 */
export function head(url: string, headers?: Headers | null): Response;

/**
 * Send an OPTIONS.
 * @capability http.options { host: $url.host, path: $url.path, body_size: number, timeout_ms: number }
 */
export function options(url: string, headers?: Headers | null): Response;

/**
 * Send a request by any of the seven methods above, written in any letter case.
 * @capability http.get { host: $url.host, path: $url.path, body_size: number, timeout_ms: number }
 * @capability http.post { host: $url.host, path: $url.path, body_size: number, timeout_ms: number }
 * @capability http.put { host: $url.host, path: $url.path, body_size: number, timeout_ms: number }
 * @capability http.patch { host: $url.host, path: $url.path, body_size: number, timeout_ms: number }
 * @capability http.delete { host: $url.host, path: $url.path, body_size: number, timeout_ms: number }
 * @capability http.head { host: $url.host, path: $url.path, body_size: number, timeout_ms: number }
 * @capability http.options { host: $url.host, path: $url.path, body_size: number, timeout_ms: number }
 */
export function request(method: string, url: string, body?: string | Uint8Array | {} | unknown[] | null, headers?: Headers | null): Response;

/**
 * GET `url` into the file `path`, without holding it in memory. A failure leaves `path` as it was.
 * @capability http.download { host: $url.host, url_path: $url.path, vfs_path: $path, max_bytes: number, overwrite: boolean, decompress: boolean }
 * @capability fs.write { path, max_bytes: number }
 */
export function download(url: string, path: string, options?: DownloadOptions | null): DownloadResult;
