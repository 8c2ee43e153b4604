function emptied(): object {
  const copy = { ...FULL };
  for (const key of KEYS) delete copy[key];
  return copy;
}

const KEYS = Array.from({ length: 50 }, (_, n) => "k" + n);
const FULL: Record<string, number> = Object.fromEntries(KEYS.map((key) => [key, 0]));

function main() {
  const kept: unknown[] = [];
  for (let i = 0; ; i++) kept.push(emptied());
}
