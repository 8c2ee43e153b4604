// Make and validate UUIDs.

/** A random UUID, in lower case with hyphens. */
export function v4(): string;

/** A UUID that starts with the time, so that those of one run sort in order of creation. */
export function v7(): string;

/** Whether the text has the form of a UUID of any version. */
export function validate(string: string): boolean;
