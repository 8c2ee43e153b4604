function main() {
  const base = { id: 1, name: "a" };
  return {
    name: "default",
    ...base,
  };
}
