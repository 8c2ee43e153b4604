function fail(depth: number): number {
  if (depth === 0) throw new Error("bottom");
  return fail(depth - 1);
}

function main() {
  while (true) {
    try {
      fail(1000);
    } catch {}
  }
}
