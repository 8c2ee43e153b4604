function main() {
  const bytes = new Uint8Array(8);
  const kept: unknown[] = [];
  for (let i = 0; ; i++) kept.push(bytes.subarray(1));
}
