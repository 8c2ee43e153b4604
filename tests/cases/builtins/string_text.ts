function show(label: string, work: () => unknown): void {
  try {
    console.log(label, work());
  } catch (e) {
    console.log(label, "throws", String(e));
  }
}

function main() {
  show("String", () => [String(), String(undefined), String(null), String(-0), String([1, [2]]), String({}), String(new Map()), String(1n)]);
  show("case", () => ["ΑΣ ΣΑ", "İß\ud800ǆ", "𐐀𐐨", "ﬁé"].map((text) => [text.toLowerCase(), text.toUpperCase()]));
  show("locale case", () => ["Éa".toLocaleLowerCase(), "Éa".toLocaleUpperCase("en-US")]);
  show("trim", () => ["\ufeff\u00a0 a b\n\u2028", "\x1c\x85a", "", " "].map((text) => [text.trim(), text.trimStart().length, text.trimEnd().length]));
  show("normalize", () => ["NFC", "NFD", "NFKC", "NFKD"].map((form) => "é\u0065\u0301ﬁ𝐀\ud800".normalize(form).length));
  show("long normalize", () => "e\u0301\u0323".repeat(40).normalize().length);
  show("bad form", () => "a".normalize("nfc"));
  show("well formed", () => ["a😀", "\ud83d", "\ude00\ud83d😀"].map((text) => [text.isWellFormed(), text.toWellFormed()]));
  show("split", () => ["".split(""), "".split(","), ",a,,".split(","), "aaa".split("aa"), "a b".split(undefined as any), "a1b".split(/(\d)/)]);
  show("replace", () => ["aXbX".replace("X", "$&$$$`$'$1$"), "abc".replace("", "-"), "abc".replace("z", "-"), "a.b".replace(".", "$")]);
  show("replaceAll", () => ["aaa".replaceAll("aa", "b"), "a😀".replaceAll("", "-").length, "ab".replaceAll("", "[$`]"), "".replaceAll("", "x"), "a-b-".replaceAll("-", "$'")]);
  show("replacer", () => ["abab".replaceAll("b", (found, at, whole) => `${found}${at}${whole}$&`), "ab".replace("b", () => 5 as any), "ab".replaceAll("", (_, at) => at)]);
  show("patterns", () => ["a1b22".replace(/\d+/g, "#"), "a.b".search("\\."), "ab".match("b")?.index, [..."a1b2".matchAll(/\d/g)].length]);
  show("regexp as text", () => "a".includes(/a/ as any));
  show("repeat", () => "a".repeat(-1));
  show("pad", () => ["a".padStart(3, ""), "a".padEnd(4, "😀"), "abc".padStart(2), "".repeat(2 ** 40)]);
  show("code points", () => [String.fromCodePoint(0x1f600, 97).length, String.fromCharCode(), String.fromCharCode(0xd83d, 0xde00)]);
  show("bad code point", () => String.fromCodePoint(0x110000));
  show("raw", () => [String.raw`a\n${1}\t${[2, 3]}`, String.raw({ raw: ["x", "y"] }, 1, 2), "a".concat("b", "c"), "a".concat()]);
  show("localeCompare", () => ["a".localeCompare("B"), "a10".localeCompare("a9", undefined, { numeric: true }), "é".localeCompare("E", "en", { sensitivity: "base" })]);
}
