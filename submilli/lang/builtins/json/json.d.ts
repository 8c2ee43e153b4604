interface JSON {
  /** Throws `SyntaxError` for bad text, or past 128 levels of nesting. */
  parse(text: string, reviver?: (this: any, key: string, value: any) => any): any;
  /** A `Map` or `Set` gives `{}`. A `bigint` or a cycle throws `TypeError`. */
  stringify(value: any, replacer?: (this: any, key: string, value: any) => any,
    space?: string | number): string;
  stringify(value: any, keys?: readonly (number | string)[] | null, space?: string | number): string;
}

declare var JSON: JSON;
