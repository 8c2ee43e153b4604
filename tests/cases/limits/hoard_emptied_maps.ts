function emptied(): Set<number> {
  const set = new Set(NUMBERS);
  for (const n of NUMBERS) set.delete(n);
  return set;
}

const NUMBERS = Array.from({ length: 50 }, (_, n) => n);

function main() {
  const kept: unknown[] = [];
  for (let i = 0; ; i++) kept.push(emptied());
}
