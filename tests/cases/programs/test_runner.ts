type Matchers<T> = { toBe(v: T): void; toEqual(v: T): void } & (T extends (...a: any) => any ? { toThrow(m?: RegExp | string): void } : unknown);
class AssertionError extends Error {
  constructor(readonly actual: unknown, readonly expected: unknown) {
    super(`expected ${JSON.stringify(expected)}, got ${JSON.stringify(actual)}`);
  }
  get name() { return "AssertionError"; }
}
function expect<T>(actual: T) {
  return {
    toBe(v: T) { if (!Object.is(actual, v)) throw new AssertionError(actual, v); },
    toEqual(v: T) { if (JSON.stringify(actual) !== JSON.stringify(v)) throw new AssertionError(actual, v); },
    toThrow(m: RegExp | string = "") {
      try { (actual as () => void)(); } catch (e) { if (String(e).match(m)) return; throw e; }
      throw new Error("did not throw");
    },
  } as Matchers<T>;
}
const results: [name: string, error?: string][] = [];
function it(name: string, fn: () => void) {
  try { fn(); results.push([name]); } catch (e) { results.push([name, String(e)]); }
}
function main() {
  it("adds", () => expect(0.1 + 0.2).toBe(0.3));
  it("lists", () => expect([1, 2].with(-1, 5)).toEqual([1, 5]));
  it("repeat", () => expect(() => "a".repeat(-1)).toThrow("zzz"));
  it("reduce", () => expect(() => ([] as number[]).reduce((a, b) => a + b)).toThrow("zzz"));
  it("fixed", () => expect(() => (1).toFixed(101)).toThrow("zzz"));
  it("bigint", () => expect(() => BigInt(1.5)).toThrow("zzz"));
  it("date", () => expect(() => new Date("x").toISOString()).toThrow("zzz"));
  it("uri", () => expect(() => decodeURIComponent("%")).toThrow("zzz"));
  it("json", () => expect(() => JSON.parse("<html>")).toThrow("zzz"));
  it("url", () => expect(() => new URL("nope")).toThrow("zzz"));
  it("array", () => expect(() => new Array(-1)).toThrow("zzz"));
  return results;
}
