function main() {
  const kept: unknown[] = [];
  for (let i = 0; ; i++) kept.push(new Uint8Array(100_000).fill(1).subarray(0, 1));
}
