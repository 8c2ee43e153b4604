/** Text to UTF-8. */
interface TextEncoder {
  readonly encoding: string;
  encode(text?: string): Uint8Array;
}

interface TextEncoderConstructor {
  new (): TextEncoder;
}

declare var TextEncoder: TextEncoderConstructor;

interface TextDecoderOptions {
  /** Throw `TypeError` for bad bytes, instead of writing U+FFFD. */
  fatal?: boolean;
  /** Keep a leading byte order mark. */
  ignoreBOM?: boolean;
}

/** UTF-8 to text. */
interface TextDecoder {
  readonly encoding: string;
  readonly fatal: boolean;
  readonly ignoreBOM: boolean;
  /** With `stream`, a character that is cut off at the end waits for the next call. */
  decode(bytes?: Uint8Array, options?: { stream?: boolean }): string;
}

interface TextDecoderConstructor {
  /** Any encoding but `utf-8` throws `RangeError`. */
  new (encoding?: string, options?: TextDecoderOptions): TextDecoder;
}

declare var TextDecoder: TextDecoderConstructor;

/** Latin-1 text to base64. For other text: `new TextEncoder().encode(text).toBase64()`. */
declare function btoa(text: string): string;

/** Base64 to text with one character for each byte. */
declare function atob(base64: string): string;
