function failure(work: () => unknown): unknown {
  try {
    return work();
  } catch (e) {
    return (e as Error).name;
  }
}

const positions = [undefined, NaN, -Infinity, -9, -2, -0.5, 0, 1.9, 3, 9, Infinity] as number[];

function table(label: string, work: (a: number, b: number) => unknown): void {
  for (const a of positions) {
    console.log(`${label} ${a}:`, JSON.stringify(positions.map((b) => work(a, b))));
  }
}

function row(label: string, work: (a: number) => unknown): void {
  console.log(label, JSON.stringify(positions.map((a) => failure(() => work(a)))));
}

function main() {
  const text = "a😀ba";
  table("slice", (a, b) => text.slice(a, b));
  table("substring", (a, b) => text.substring(a, b));
  table("substr", (a, b) => text.substr(a, b));
  row("at", (a) => text.at(a));
  row("charAt", (a) => text.charAt(a));
  row("charCodeAt", (a) => text.charCodeAt(a));
  row("codePointAt", (a) => text.codePointAt(a));
  for (const needle of ["a", "", "\ude00b", "z"]) {
    row("indexOf", (a) => text.indexOf(needle, a));
    row("lastIndexOf", (a) => text.lastIndexOf(needle, a));
    row("includes", (a) => text.includes(needle, a));
    row("startsWith", (a) => text.startsWith(needle, a));
    row("endsWith", (a) => text.endsWith(needle, a));
    row("split", (a) => text.split(needle, a));
  }
  row("long lastIndexOf", (a) => "ab".repeat(20).lastIndexOf("ba".repeat(10), a));
  row("repeat", (a) => "ab".repeat(a));
  row("padStart", (a) => "ab".padStart(a, "xyz"));
  row("padEnd", (a) => "ab".padEnd(a));
  row("fromCharCode", (a) => String.fromCharCode(a, a + 65601));
  row("fromCodePoint", (a) => String.fromCodePoint(a));
}
