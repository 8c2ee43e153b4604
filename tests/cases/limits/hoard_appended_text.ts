function main() {
  const parts = ["", "", ""];
  for (let i = 0; ; i++) parts[i % 3] += "x".repeat(1000);
}
