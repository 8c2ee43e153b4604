const first = (() => Level.High)();
const enum Level { Low = 1, High = Low * 2, Top = Level.High + 1 }

const offset = 10;
const enum Shifted { Start = offset }

function main(): number[] {
  const inner = () => Inner.B;
  const found = [first, Level.Top, Shifted.Start, inner()];
  for (let i = 0; i < 2; i++) {
    const only = () => InLoop.Only;
    found.push(only() + i);
    const enum InLoop { Only = 7 }
  }
  const enum Inner { A, B }
  return found;
}
