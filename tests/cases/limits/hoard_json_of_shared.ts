function main() {
  let value: unknown = "x".repeat(100);
  for (let i = 0; i < 40; i++) value = [value, value];
  const texts: string[] = [];
  for (let part = value; ; part = (part as unknown[])[0]) {
    try {
      texts.push(JSON.stringify(part));
    } catch {}
  }
}
