function main() {
  const items: unknown[] = [];
  const apply: any = Math.max.apply;
  items.push(apply, items);
  apply.apply(apply, items);
}
