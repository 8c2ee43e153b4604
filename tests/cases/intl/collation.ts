const words = [
  "b", "B", "a", "A", "á", "Á", "à", "ä", "ab", "Ab", "a b", "a_b", "a-b", "a.b", "", " ", "_x", "$5",
  "€5", "10", "9", "09", "file10", "file2", "File2", "résumé", "resume", "Resume", "e\u0301", "f",
  "Straße", "Strasse", "Strauss", "Øre", "Oz", "Łódź", "Lyon", "æon", "afar", "O’Neil", "O'Neil",
  "😀", "zebra", "Ωmega", "йод", "иск", "ёж", "ель", "中", "あ", "ア", "ﬁn", "fin",
];
const styles: Intl.CollatorOptions[] = [
  {},
  { numeric: true },
  { sensitivity: "base" },
  { sensitivity: "accent" },
  { sensitivity: "case", numeric: true },
];

function main() {
  console.log(words.toSorted((a, b) => a.localeCompare(b)).join("|"));
  for (const style of styles) {
    const sorted = words.toSorted(new Intl.Collator("en", style).compare);
    const ties = sorted.filter((word, i) => i > 0 && !word.localeCompare(sorted[i - 1], "en", style));
    console.log(sorted.join("|"));
    console.log("ties:", ties.join("|"));
  }
  console.log("é".localeCompare("e\u0301"), "a".localeCompare("B"), "a\u0001".localeCompare("a"));
}
