function started(items: Iterator<unknown>): unknown {
  items.next();
  return items;
}

function main() {
  const kept: unknown[] = [];
  for (let i = 0; ; i++) kept.push(started(("ab".repeat(200) + i).matchAll(/(a)(b)/g)));
}
