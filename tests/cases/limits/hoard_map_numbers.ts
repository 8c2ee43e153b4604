function main() {
  const map = new Map<number, number>();
  for (let i = 0; ; i++) map.set(i + 0.5, i + 1);
}
