function main() {
  const kept: unknown[] = [];
  for (let i = 0; ; i++) kept.push(new RegExp("(a|b)+[c-x]{2,9}" + i));
}
