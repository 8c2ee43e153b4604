function main() {
  let f: () => number = () => 1;
  for (let i = 0; i < 50_000; i++) f = f.bind(null);
  while (true) f.length;
}
