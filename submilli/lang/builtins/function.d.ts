/** What every function has. */
interface Function {
  /** How many parameters come before the first default or rest. */
  readonly length: number;
  readonly name: string;
  apply(thisArg: any, args?: ArrayLike<any>): any;
  bind(thisArg: any, ...args: any[]): any;
  call(thisArg: any, ...args: any[]): any;
  toString(): string;
}
