function attempt(work: () => unknown): string {
  try {
    return String(work());
  } catch (error) {
    return (error as Error).name;
  }
}

const styles: Intl.NumberFormatOptions[] = [
  {},
  { maximumFractionDigits: 2 },
  { minimumFractionDigits: 2, useGrouping: false },
  { minimumIntegerDigits: 5, maximumFractionDigits: 0 },
  { maximumSignificantDigits: 3, useGrouping: "min2" },
  { style: "percent", signDisplay: "exceptZero" },
  { style: "currency", currency: "USD" },
  { style: "currency", currency: "jpy", signDisplay: "always" },
  { style: "currency", currency: "CHF", currencySign: "accounting" },
  { style: "currency", currency: "EUR", notation: "compact", maximumFractionDigits: 1 },
  { notation: "compact", signDisplay: "negative" },
  { notation: "scientific", signDisplay: "never" },
  { notation: "engineering" },
];
const values = [0, -0, 1.005, -0.0001, 2.5, 1234.5678, -999999, 1.5e15, 1e21, NaN, -Infinity];

function main() {
  for (const style of styles) {
    console.log(values.map(new Intl.NumberFormat("en-US", style).format).join(" | "));
  }
  console.log((1234567.8915).toLocaleString(), (12345678901234567890123n).toLocaleString("en"));
  console.log(attempt(() => (1).toLocaleString("en-US", { style: "currency" })));
  console.log(attempt(() => Intl.NumberFormat("en", { style: "currency", currency: "$" })));
  console.log(attempt(() => (1).toLocaleString(undefined, { maximumFractionDigits: 101 })));
  const crossed = { minimumFractionDigits: 3, maximumFractionDigits: 1 };
  console.log(attempt(() => (1).toLocaleString(undefined, crossed)));
}
