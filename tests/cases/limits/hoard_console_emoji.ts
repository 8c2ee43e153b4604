function main() {
  while (true) console.log("x".repeat(10_000) + "😀");
}
