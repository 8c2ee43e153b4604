let counter = 0;
const next = () => ++counter;
var early = hoisted();
function hoisted() { return typeof late; }
var late = 1;

function attempt(work: () => unknown) {
  try { return work(); } catch (e) { return (e as Error).name; }
}

function main() {
  const out: unknown[] = [early, next(), next(), counter];
  const peek = () => value;
  out.push(attempt(peek));
  const value = 5;
  out.push(peek());

  const getters: (() => number)[] = [];
  for (let i = 0; i < 3; i++) getters.push(() => i);
  for (let i = 0; i < 6; i++) { getters.push(() => i); i++; }
  for (let i = 0, first = () => i; i < 2; i++) getters.push(first);
  for (var k = 0; k < 2; k++) getters.push(() => k);
  for (let item of [1, 2]) { getters.push(() => item); item = 10; }
  for (const [a, b = a] of [[1], [2, 3]]) getters.push(() => a + b);
  out.push(getters.map((get) => get()));

  for (let round = 0; round < 2; round++) {
    let fresh: number | undefined;
    out.push(fresh);
    fresh = round;
  }

  const even = (n: number): boolean => (n === 0 ? true : odd(n - 1));
  function odd(n: number): boolean { return n === 0 ? false : even(n - 1); }
  const factorial = function self(n: number): number { return n < 2 ? 1 : n * self(n - 1); };
  out.push(even(10), factorial(5), factorial.name, even.name);

  function defaults(a: number, b = a + 1, get = () => a + b, { c = b * 2 }: { c?: number } = {}) {
    a += 100;
    return [a, b, c, get()];
  }
  out.push(defaults(1), defaults(1, 5, undefined, { c: 0 }), defaults.length);

  for (const mode of [0, 1]) {
    switch (mode) {
      case 0:
        let shared = "set";
      default:
        out.push(attempt(() => shared));
    }
  }
  { const value = "inner"; out.push(value); }
  named: { out.push("in"); if (counter > 0) break named; out.push("never"); }
  let limit = 5, rounds = 0;
  for (let i = 0; i < limit; i++) { limit--; rounds++; }
  for (let i = 10; i >= 0; i -= 2.5) rounds += i;
  for (let i = 0; i <= 1; i += 0.25) rounds += i;
  do { rounds++; if (rounds % 2) continue; } while (rounds < 35);
  out.push(rounds);
  return out;
}
