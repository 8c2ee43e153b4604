function main() {
  const queue = Array.from({ length: 30_000 }, (_, i) => i);
  let taken = 0;
  while (queue.length) taken += queue.shift()! >= 0 ? 1 : 0;
  return taken;
}
