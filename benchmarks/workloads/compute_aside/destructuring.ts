function divide(n: number, by: number): [number, number] {
  return [Math.floor(n / by), n % by];
}

function main() {
  let state = { low: 0, high: 0, label: "range" };
  let [a, b] = [1, 1];
  for (let i = 0; i < 10000; i++) {
    [a, b] = [b, (a + b) % 9973];
    const [quotient, remainder] = divide(b, 97);
    const { low, high } = state;
    state = { ...state, low: low + remainder, high: high + quotient };
  }
  return state;
}
