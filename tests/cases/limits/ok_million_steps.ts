function main() {
  let sum = 0;
  for (let i = 0; i < 1_000_000; i++) sum = (sum + i) % 1000;
  return sum;
}
