type Step = (n: number) => number;

const add = (by: number): Step => (n) => n + by;
const scale = (by: number): Step => (n) => (n * by) % 10007;
const compose = (first: Step, second: Step): Step => (n) => second(first(n));

function main() {
  let total = 0;
  for (let i = 0; i < 8000; i++) {
    const pipeline = compose(compose(add(i), scale(31)), add(7));
    total += pipeline(i % 100);
  }
  return total;
}
