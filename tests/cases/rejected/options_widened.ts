function main() {
  const options = { year: "numeric", month: "long" };
  return new Date(0).toLocaleDateString("en-US", options);
}
