// For Packages: ask the Blueprint whether the caller may do something.

/**
 * Throws `PermissionDeniedError` unless the Package's caller may use `capability` with the fields
 * in `context`. Check the very values that the operation then uses.
 */
export function check(capability: string, context: object): void;
