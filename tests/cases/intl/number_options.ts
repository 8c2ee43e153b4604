const OPTIONS: Intl.NumberFormatOptions[] = [
  { minimumSignificantDigits: 3 },
  { minimumSignificantDigits: 2, maximumSignificantDigits: 3 },
  { notation: "compact", compactDisplay: "long" },
  { notation: "compact", compactDisplay: "long", style: "currency", currency: "USD" },
  { notation: "compact", minimumSignificantDigits: 3, maximumSignificantDigits: 3 },
  { notation: "compact", roundingMode: "floor" },
  { notation: "compact", style: "unit", unit: "byte", unitDisplay: "narrow" },
  { style: "currency", currency: "EUR", currencyDisplay: "code" },
  { style: "currency", currency: "USD", trailingZeroDisplay: "stripIfInteger" },
  { style: "unit", unit: "day", minimumFractionDigits: 1 },
];
for (const roundingMode of ["ceil", "floor", "expand", "trunc", "halfCeil", "halfFloor", "halfTrunc", "halfEven"] as const) {
  OPTIONS.push({ roundingMode, maximumFractionDigits: 0 });
}
for (const unit of ["megabyte", "week", "foot", "celsius", "percent", "mile-per-hour"]) {
  for (const unitDisplay of ["short", "narrow", "long"] as const) OPTIONS.push({ style: "unit", unit, unitDisplay });
}

function main() {
  for (const options of OPTIONS) {
    console.log([0, 1, -1, 0.05, 2.5, -2.5, 1200, 999999].map((n) => n.toLocaleString("en-US", options)).join("|"));
  }
}
