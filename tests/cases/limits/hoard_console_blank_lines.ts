function main() {
  while (true) console.log("\n".repeat(1000));
}
