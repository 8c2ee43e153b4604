function attempt(work: () => unknown): string {
  try {
    return String(work());
  } catch (error) {
    return (error as Error).name;
  }
}

function main() {
  const text = "2026-03-05, 2027-12-31";
  const date = /(?<year>\d{4})-(\d\d)-(\d\d)/g;
  console.log(text.match(date), text.match(/x/g), text.search(/,/), text.search("\\s"));
  for (const found of text.matchAll(date)) console.log(found.index, found.groups?.year, found[3]);
  console.log(text.replace(date, "$3/$2/$<year>"), text.replace(/, /, "[$`|$&|$'|$$|$1|$0]"));
  console.log(text.replaceAll(date, (all, year, _month, _day, at) => `${+year + 1}@${at}:${all.length}`));
  console.log("abc".replace(/x*/g, "-"), "a😀".replace(/(?:)/gu, "."), "aab".replace(/a/gy, "x"));
  console.log("a, b;c".split(/[,;]\s*/), "a1b22c".split(/(\d)+/), "abc".split(/(?:)/, 2), "".split(/x/));
  console.log("camelCaseName".split(/(?=[A-Z])/), "1234567".replace(/\B(?=(\d{3})+$)/g, ","));
  console.log(attempt(() => text.matchAll(/a/)), attempt(() => text.replaceAll(/a/, "")));
}
