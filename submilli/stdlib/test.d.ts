// For a Package's test files: name each test, and expect an error.

/** End the current test, and start one called `description`. */
export function label(description: string): void;

/** The error that `fn` throws. Throws if `fn` returns, or if the error's `name` is not `errorType`. */
export function expectException(fn: () => void, errorType?: string): Error;
