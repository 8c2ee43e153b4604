function show(label: string, work: () => unknown): void {
  try {
    console.log(label, work());
  } catch (e) {
    console.log(label, "throws", String(e));
  }
}

function failure(work: () => unknown): unknown {
  try {
    return work();
  } catch (e) {
    return (e as Error).name;
  }
}

function main() {
  show("encode", () => [new TextEncoder().encode("aé😀\ud800").join(), new TextEncoder().encode().length]);
  const samples = [[0xef, 0xbb, 0xbf, 97], [0xf0, 0x9f, 0x98, 0x80], [0xf0, 0x9f, 97, 0xff], [0xed, 0xa0, 0x80], [0xc3], []];
  for (const sample of samples) {
    const bytes = new Uint8Array(sample);
    const decoders = [new TextDecoder(), new TextDecoder("UTF8", { ignoreBOM: true }), new TextDecoder("utf-8", { fatal: true })];
    console.log(decoders.map((decoder) => failure(() => encodeURI(decoder.decode(bytes) + decoder.decode(bytes.subarray(0))))));
  }
  show("unknown encoding", () => failure(() => new TextDecoder("nope")));
  show("btoa", () => ["", "a", "ÿþ", "€"].map((text) => failure(() => btoa(text))));
  show("atob", () => ["", "YQ", "YQ==", " Y\nQ = = ", "YQ=", "Y", "YWJj=", "YR", "//4=", "-_", "é", "YQ==YQ==", "===="].map((text) => failure(() => atob(text))).join("|"));
  for (const text of ["a b+&=/?#[]%-_.!~*'()", "é😀\0", "\ud800"]) console.log(failure(() => encodeURI(text)), failure(() => encodeURIComponent(text)));
  for (const text of ["%41%2f%2F%c3%A9%23+", "%F0%9F%98%80é", "%", "%4", "%zz", "%C3", "%C3%2F", "%ED%A0%80", "%C0%80", "%2541"]) {
    console.log(failure(() => decodeURI(text)), failure(() => decodeURIComponent(text)));
  }
}
