// Hashes, HMAC and random bytes.

/** 32 bytes. A string is hashed as UTF-8. `toHex()` and `toBase64()` turn the digest into text. */
export function sha256(input: string | Uint8Array): Uint8Array;

/** 64 bytes. */
export function sha512(input: string | Uint8Array): Uint8Array;

/** 32 bytes. For a text key, pass `new TextEncoder().encode(key)`. */
export function hmacSha256(key: Uint8Array, message: string | Uint8Array): Uint8Array;

/** Up to 1,048,576 unpredictable bytes. */
export function randomBytes(length: number): Uint8Array;

/** Equality in a time that does not depend on the contents, for comparing signatures. */
export function timingSafeEqual(a: Uint8Array, b: Uint8Array): boolean;
