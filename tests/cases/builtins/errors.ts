function show(label: string, work: () => unknown): void {
  try {
    console.log(label, work());
  } catch (e) {
    console.log(label, "throws", String(e));
  }
}

class Missing extends RangeError {
  code = 404;
  constructor(what: string, options?: ErrorOptions) {
    super(`no ${what}`, options);
    this.name = "Missing";
  }
}

function main() {
  for (const kind of [Error, TypeError, RangeError, SyntaxError, ReferenceError, URIError]) {
    const error = kind("m");
    console.log(error.name, `${error}`, `${new kind()}`, error instanceof kind, error instanceof Error, error.constructor.name);
  }
  const missing = new Missing("page", { cause: 5 });
  show("subclass", () => [`${missing}`, missing.cause, missing instanceof RangeError, Object.keys(missing), JSON.stringify(missing)]);
  show("message", () => [new Error(undefined).message, new Error(5 as any).message, new Error("a").cause, "message" in new Error("a")]);
  show("changed", () => {
    const error = new Error("a");
    error.message += "b";
    error.stack = "s";
    error.name = "";
    return [`${error}`, error.stack, Object.keys(error)];
  });
  show("stack", () => new TypeError("a").stack?.split("\n")[0]);
  const all = new AggregateError(new Set([1, 2]), "both", { cause: "c" });
  show("aggregate", () => [`${all}`, all.errors, all.cause, Object.keys(all)]);
  show("isError", () => [Error.isError(missing), Error.isError({ message: "a" })]);
}
