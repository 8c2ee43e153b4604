function attempt(work: () => unknown): string {
  try {
    return String(work());
  } catch (error) {
    return (error as Error).name;
  }
}

function main() {
  const words = /\w+/gy;
  console.log(words.test("ab cd"), words.lastIndex, words.test("ab cd"), words.lastIndex);
  words.lastIndex = 3;
  console.log(words.exec("ab cd")?.[0], words.lastIndex);
  const copy = new RegExp(words, "usmi");
  console.log(`${copy}`, copy.flags, copy.global, copy.ignoreCase, copy.multiline, copy.dotAll);
  console.log(copy.unicode, copy.sticky, RegExp(words) === words);
  console.log(new RegExp("a/b[/]\n").source, new RegExp("").source);
  for (const source of ["(", "a**", "[z-a]", "(?<n>a)(?<n>b)", "\\k<n>(?<m>)", "a{2,1}", "\\"]) {
    console.log(attempt(() => new RegExp(source)));
  }
  console.log(attempt(() => new RegExp("\\-", "u")), attempt(() => new RegExp("a", "gg")));
}
