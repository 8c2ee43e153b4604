/** Percent-encodes a whole address, keeping `/`, `?`, `&` and the like. */
declare function encodeURI(uri: string): string;

/** Percent-encodes one part of an address. */
declare function encodeURIComponent(part: string | number | boolean): string;

/** Throws `URIError` for a bad escape. */
declare function decodeURI(uri: string): string;

/** Throws `URIError` for a bad escape. */
declare function decodeURIComponent(part: string): string;
