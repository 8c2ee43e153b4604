interface Item {
  id: number;
  tags: string[];
  size: { width: number; height: number };
}

function main() {
  const items: Item[] = [];
  for (let id = 0; id < 3000; id++) {
    items.push({ id, tags: ["new", `t${id % 10}`], size: { width: id % 40, height: id % 30 } });
  }
  const copy = JSON.parse(JSON.stringify(items)) as Item[];
  return copy.reduce((sum, item) => sum + item.size.width * item.size.height + item.tags.length, 0);
}
