// Each of these means something else to Python's engines, or to none.
const trials: [string, string, string][] = [
  ["a$", "", "a\n"], ["^b$", "m", "a\rb\u2028c"], ["a.b", "", "a\rb"], ["a.b", "s", "a\nb"],
  ["\\d+", "", "٣4"], ["\\w+", "", "éa_1"], ["\\s+", "", "\x1c\ufeff\xa0"], ["\\bé", "", " é"],
  ["a{,2}", "", "aa{,2}"], ["[[:alpha:]]", "", "a]"], ["a{e<=1}", "", "b"], ["[^]", "", "\n"],
  ["[]", "", "a"], ["(a)?\\1b", "", "b"], ["(?:(a)|b)*", "", "ab"], ["(a*)*", "", "b"],
  ["(?<=(\\d+)(\\d+))$", "", "1053"], ["(?<!\\$)\\b\\d+", "", "$4 5"], ["(?=(a+))a*b\\1", "", "baaabac"],
  ["^.$", "", "😀"], ["^.$", "u", "😀"], ["\\u{1F600}b", "u", "😀😀b"], ["\\p{Lu}\\p{L}+", "u", "é Émile"],
  ["\\p{Script=Greek}+", "u", "a αβ"], ["ſ", "i", "S"], ["ſ", "iu", "S"], ["[\\w-.]+", "", "a-b.c"],
  ["\\p{Uppercase}+", "iu", "1aÉ"],
  ["(?<word>\\w+) \\k<word>", "i", "the The"], ["b", "y", "ab"], ["\\cJ\\x41\\101", "", "\nAA"],
];

function main() {
  for (const [source, flags, text] of trials) {
    const found = new RegExp(source, flags).exec(text);
    console.log(`/${source}/${flags}`, JSON.stringify(found && [found.index, found, found.groups]));
  }
}
