// For Packages: the value of a secret that the Blueprint declares.

/**
 * The secret's value, or `null` if it is undeclared or unset. A program can never read one: it
 * passes the secret's name to a Package.
 * @capability secrets.get { name: $secret }
 */
export function get(secret: string): string | null;
