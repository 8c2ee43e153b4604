function fail(depth: number): number {
  return depth ? fail(depth - 1) : JSON.parse("{");
}

function caught(depth: number): unknown {
  try {
    return fail(depth);
  } catch (error) {
    return error;
  }
}

function main() {
  const kept: unknown[] = [];
  for (let i = 0; ; i++) kept.push(caught(10));
}
