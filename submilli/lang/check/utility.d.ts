/** `T` with every property optional. */
type Partial<T> = { [K in keyof T]?: T[K] };

/** `T` with every property required. */
type Required<T> = { [K in keyof T]-?: T[K] };

/** `T` with every property read-only. */
type Readonly<T> = { readonly [K in keyof T]: T[K] };

/** An object with a `V` under each key in `K`. */
type Record<K extends keyof any, V> = { [P in K]: V };

/** Only the properties `K` of `T`. */
type Pick<T, K extends keyof T> = { [P in K]: T[P] };

/** `T` without the properties `K`. */
type Omit<T, K extends keyof any> = Pick<T, Exclude<keyof T, K>>;

/** The options of the union `T` that are not a `U`. */
type Exclude<T, U> = T extends U ? never : T;

/** The options of the union `T` that are a `U`. */
type Extract<T, U> = T extends U ? T : never;

/** `T` without `null` and `undefined`. */
type NonNullable<T> = T & {};

/** What a function returns. */
type ReturnType<F extends (...args: any) => any> = F extends (...args: any) => infer R ? R : any;

/** The parameters of a function, as a tuple. */
type Parameters<F extends (...args: any) => any> = F extends (...args: infer P) => any ? P : never;

/** What `new` gives for a class. */
type InstanceType<C extends abstract new (...args: any) => any> =
  C extends abstract new (...args: any) => infer I ? I : any;

/** The parameters of a constructor, as a tuple. */
type ConstructorParameters<C extends abstract new (...args: any) => any> =
  C extends abstract new (...args: infer P) => any ? P : never;

/** The `this` that a function takes. Calls are not held to it. */
type ThisParameterType<F> = any;

/** A function without its `this` parameter. */
type OmitThisParameter<F> = F;

/** Any function. */
type CallableFunction = Function;

/** Any class. */
type NewableFunction = Function;

/** Makes `T` the type of `this` in an object literal's methods. */
interface ThisType<T> {
}

/** `T` itself, since there are no promises. */
type Awaited<T> = T;
