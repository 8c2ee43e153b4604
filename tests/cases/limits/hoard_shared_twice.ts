function main() {
  const one: string[] = [];
  const other: string[] = [];
  for (let i = 0; ; i++) {
    const text = "k" + i;
    one.push(text);
    other.push(text);
  }
}
