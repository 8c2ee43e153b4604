type Token = { type: "number"; value: number } | { type: "+" | "-"; rank: number } | { type: "end" };
function unreachable(value: never): never { throw value; }

function severalTags(token: Token) {
  switch (token.type) {
    case "+": case "-": return token.rank;
    case "number": case "end": return 0;
    default: return unreachable(token);
  }
}
function oneTagLeft(token: Token) {
  switch (token.type) {
    case "+": case "number": case "end": return 0;
    default: return unreachable(token); // error: mismatch
  }
}
function hasType<T extends Token["type"]>(token: Token, ...types: T[]): token is Token & { type: T } { return true; }
function genericGuard(token: Token) { return hasType(token, "+", "-") ? token.rank : 0; }
function patternTag(x: { key: `a${string}`; a: 1 } | { key: "b"; b: 1 }) { return x.key === "b" ? x.b : x.a; }

function unknownAgain(value: unknown) {
  if (value != null) value.toString();
  if (value === "a") value.trim();
  if (!value) return;
  if (typeof value === "object") Object.keys(value);
  if (value === true || value === 1) { const known: true | 1 = value; }
}
function genericAgain<T>(value: T) {
  if (typeof value === "object" && value !== null) Object.keys(value);
  if (typeof value === "function") value();
}
function anyObject(value: string | Date) { return value instanceof Object ? value.getTime() : value.trim(); }
function byConstructor(value: string | Date) { return value.constructor === Date && value.getTime(); }

enum Level { Low = "low", High = "high" }
function enumKey(labels: Partial<Record<Level, string>>) { if (labels[Level.Low]) labels[Level.Low].trim(); }
function keysOfNothing(table?: Record<string, number>) { for (const key in table) table[key].toFixed(); }
function afterFinally(open: () => { close(): void }) {
  let file: { close(): void } | undefined;
  try { file = open(); } finally { if (file) file.close(); }
  file.close();
}
function inTypeQuery(value: string | number) {
  if (typeof value === "string") { const copies: (typeof value)[] = []; copies[0].trim(); }
  const found = [];
  found.push({ n: 1 });
  const wrong: (typeof found)[number] = { n: "1" }; // error: mismatch
}
function inClassExpression(name?: string) { return name && class { greet() { return name.trim(); } }; }
function neverAssigned() { let n: number; return () => n; } // error: used-before-assignment
function assignedElsewhere() { let n: number; return [() => { n = 1; }, () => n]; }
const tied: (...args: [Error, null] | [null, number]) => string = (error, n) => error ? error.message : n.toFixed();
function negatedVoid(log: () => void) { return !log(); } // error: void-tested

class Done { value = 1; isDone(): this is Done { return true; } }
class Failed { reason = ""; isDone(): this is never { return false; } }
function guardOfUnion(result: Done | Failed) { return result.isDone() ? result.value : result.reason; }
class Link {
  #mark = 1;
  parent: this | null = null;
  root() { let link = this; while (link.parent) link = link.parent; return link; }
  static markOf(value: object) { return #mark in value ? value.#mark : 0; }
}

function main() {}
