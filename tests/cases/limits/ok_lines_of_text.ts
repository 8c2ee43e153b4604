function main() {
  const text = "2024-01-01 INFO request served in 12 ms\n".repeat(100_000);
  return text.split("\n").map((line) => line.toUpperCase()).join("\n").length;
}
