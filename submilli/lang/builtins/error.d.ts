interface ErrorOptions {
  cause?: unknown;
}

interface Error {
  name: string;
  message: string;
  cause?: unknown;
  /** The name and message, then the program's frames. */
  stack?: string;
  toString(): string;
}

interface ErrorConstructor {
  new (message?: string, options?: ErrorOptions): Error;
  (message?: string, options?: ErrorOptions): Error;
  isError(value: unknown): value is Error;
}

declare var Error: ErrorConstructor;

/** A value of the wrong kind, or a failed `as` or `!`. */
interface TypeError extends Error {
}

interface TypeErrorConstructor {
  new (message?: string, options?: ErrorOptions): TypeError;
  (message?: string, options?: ErrorOptions): TypeError;
}

declare var TypeError: TypeErrorConstructor;

/** A value outside a fixed bound. */
interface RangeError extends Error {
}

interface RangeErrorConstructor {
  new (message?: string, options?: ErrorOptions): RangeError;
  (message?: string, options?: ErrorOptions): RangeError;
}

declare var RangeError: RangeErrorConstructor;

/** JSON, a regular expression or other text that does not parse. */
interface SyntaxError extends Error {
}

interface SyntaxErrorConstructor {
  new (message?: string, options?: ErrorOptions): SyntaxError;
  (message?: string, options?: ErrorOptions): SyntaxError;
}

declare var SyntaxError: SyntaxErrorConstructor;

/** A variable was used before its declaration ran. */
interface ReferenceError extends Error {
}

interface ReferenceErrorConstructor {
  new (message?: string, options?: ErrorOptions): ReferenceError;
  (message?: string, options?: ErrorOptions): ReferenceError;
}

declare var ReferenceError: ReferenceErrorConstructor;

/** Text that cannot be percent-encoded or decoded. */
interface URIError extends Error {
}

interface URIErrorConstructor {
  new (message?: string, options?: ErrorOptions): URIError;
  (message?: string, options?: ErrorOptions): URIError;
}

declare var URIError: URIErrorConstructor;

/** A tool of the host did not answer in time. */
interface TimeoutError extends Error {
}

interface TimeoutErrorConstructor {
  new (message?: string, options?: ErrorOptions): TimeoutError;
  (message?: string, options?: ErrorOptions): TimeoutError;
}

declare var TimeoutError: TimeoutErrorConstructor;

/** A filesystem, token or session budget refused the call. */
interface QuotaExceededError extends Error {
}

interface QuotaExceededErrorConstructor {
  new (message?: string, options?: ErrorOptions): QuotaExceededError;
  (message?: string, options?: ErrorOptions): QuotaExceededError;
}

declare var QuotaExceededError: QuotaExceededErrorConstructor;

/** Several errors as one. */
interface AggregateError extends Error {
  errors: any[];
}

interface AggregateErrorConstructor {
  new (errors: Iterable<any>, message?: string, options?: ErrorOptions): AggregateError;
  (errors: Iterable<any>, message?: string, options?: ErrorOptions): AggregateError;
}

declare var AggregateError: AggregateErrorConstructor;

/** The Blueprint refused a call. */
interface PermissionDeniedError extends Error {
  /** `"main"`, or a Package's name. */
  caller: string;
  capability: string;
  reason: string;
}

interface PermissionDeniedErrorConstructor {
  new (message: string, caller: string, capability: string, reason: string): PermissionDeniedError;
  (message: string, caller: string, capability: string, reason: string): PermissionDeniedError;
}

declare var PermissionDeniedError: PermissionDeniedErrorConstructor;
