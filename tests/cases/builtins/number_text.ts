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
  const numbers = [0, -0, 0.5, 1.5, -2.5, 1.005, 0.125, -0.001, 99.995, 25, 1234.5678, 1e-7, 0.000001234, 2 ** 50 + 0.25, 1e21, 1.7976931348623157e308, 5e-324, NaN, -Infinity];
  for (const n of numbers) {
    console.log(n, [undefined, 1, 2, 20].map((digits) => n.toFixed(digits)).join(" "));
    console.log(n, [undefined, 0, 1, 20].map((digits) => n.toExponential(digits)).join(" "));
    console.log(n, [undefined, 1, 2, 7, 25].map((digits) => n.toPrecision(digits)).join(" "));
    console.log(n, [2, 3, 16, 36].map((radix) => n.toString(radix).replace(/0{20,}/, (zeros) => `(${zeros.length} zeros)`)).join(" "));
  }
  show("toFixed", () => (1).toFixed(101));
  show("toExponential", () => (1).toExponential(-1));
  show("toPrecision", () => (1).toPrecision(0));
  show("radix", () => (1).toString(37));
  show("locale", () => [(1234567.8915).toLocaleString(), 1234567n.toLocaleString("en-US")]);
  for (const text of ["", " 12px", "-0", "+.5e1x", "1e", "1_0", "0x1F", "-0X1f", "0b11", "Infinityx", "-Infinity", "infinity", "٣", "9".repeat(400), "1.2.3", ".", "K", "\u212a", "+-1"]) {
    console.log(parseFloat(text), parseInt(text), parseInt(text, 16), parseInt(text, 2), parseInt(text, 36), parseInt(text, 1), Number(text), failure(() => BigInt(text) % 1000n));
  }
  show("Number", () => [Number(), Number(undefined), Number(null), Number(true), Number([]), Number([5]), Number({}), Number(2n ** 64n), Number(new Date(5))]);
  for (const value of [1, 1.5, 2 ** 53, NaN, Infinity, "1", null] as number[]) {
    console.log(Number.isInteger(value), Number.isSafeInteger(value), Number.isFinite(value), Number.isNaN(value), isFinite(value), isNaN(value));
  }
  console.log(Number.EPSILON, Number.MAX_SAFE_INTEGER, Number.MIN_SAFE_INTEGER, Number.MAX_VALUE, Number.MIN_VALUE, Number.parseInt === parseInt);
  show("BigInt", () => [BigInt(true), BigInt(1e21), BigInt(-0), (-255n).toString(16), (7n ** 400n).toString(36).slice(100, 130), (36n ** 300n).toString(6).length]);
  show("fraction", () => BigInt(1.5));
  show("not an integer", () => BigInt("1.5"));
  show("wrapping", () => [0, 1, 8, 64, 2 ** 40].map((bits) => [BigInt.asIntN(bits, -129n), BigInt.asIntN(bits, 128n), BigInt.asUintN(Math.min(bits, 65), -1n)]));
  show("Boolean", () => [Boolean(), Boolean(NaN), Boolean([]), Boolean("0"), true.toString(), false.valueOf()]);
}
