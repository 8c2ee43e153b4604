type R = { ok: true; value: number } | { ok: false; error: string };
function parse(s: string): R {
  if (!s) {
    return { ok: false };
  }
  return { ok: true, value: +s };
}
function main() { return parse(""); }
