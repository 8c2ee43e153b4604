interface Opts { prefix?: string }
function label(xs: string[], o: Opts) {
  if (!o.prefix) return xs;
  return xs.map((x) => o.prefix.concat(x));
}
function main() { return label(["a"], {}); }
