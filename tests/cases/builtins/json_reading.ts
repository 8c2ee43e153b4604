function show(label: string, work: () => unknown): void {
  try {
    console.log(label, work());
  } catch (e) {
    console.log(label, "throws", String(e));
  }
}

function main() {
  show("values", () => JSON.parse(' {"b":[1,-0,1e400,2E-1,12345678901234567890],"2":null,"1":true,"b2":"","__proto__":1,"b2":false}\n'));
  show("escapes", () => JSON.parse('["\\ud83d\\ude00","\\uD83D\\uDE00","\\\\ud83d\\ude00","\\ud83d","\\/\\b"]').map((text: string) => text.length));
  show("not text", () => [JSON.parse(1 as any), JSON.parse(null as any)]);
  show("brackets in text", () => JSON.parse(JSON.stringify(['\\"[{'.repeat(30000), ["é[\\"]])).map((item: string) => item.length));
  show("128 levels", () => JSON.stringify(JSON.parse("[".repeat(128) + "]".repeat(128))).length);
  show("reviver", () => {
    const seen: string[] = [];
    const value = JSON.parse('{"a":[1,{"b":2}],"c":3,"1":4}', function (key, item) {
      seen.push(`${key}:${Array.isArray(this)}`);
      return key === "c" ? undefined : typeof item === "number" ? item * 2 : item;
    });
    return [value, seen.join(" ")];
  });
  const mistakes = [
    "", " ", "{", "[", "[1", "[1,", "[1,]", "[1 2]", "{,}", "{a:1}", "{'a':1}", '{"a"}', '{"a":}', '{"a":1', '{"a":1,}', '{"a":1 "b":2}', "{}x", "[]]",
    '"a', '"a\n"', '"\\x"', '"\\u12g4"', '"\\', "01", "-", "-x", "1.", "1.e1", "1e", "+1", ".5", "tru", "trux", 'tr"', "nul1", "NaN", "[NaN]", "-Infinity",
    "undefined", "[object Object]", "\ufeff{}", "<!DOCTYPE html><html><body>", '{\r\n  "list": [1, 2, oops, 4, 5, 6, 7]\r\n}', '{\n"a": 1,\n}', '["aaaaaaaaaaaaaaaaaaaaaaaa", x]',
  ];
  for (const text of mistakes) show(JSON.stringify(text), () => JSON.parse(text));
}
