class Tree {
  left: Tree | null = null;
  right: Tree | null = null;
  constructor(readonly key: number) {}

  insert(key: number): void {
    if (key < this.key) {
      if (this.left) this.left.insert(key);
      else this.left = new Tree(key);
    } else if (this.right) this.right.insert(key);
    else this.right = new Tree(key);
  }

  height(): number {
    return 1 + Math.max(this.left?.height() ?? 0, this.right?.height() ?? 0);
  }
}

function main() {
  const root = new Tree(5000);
  for (let i = 0; i < 3000; i++) root.insert((i * 7919) % 10007);
  return root.height();
}
