function main() {
  const loop: object = { toString: () => "" + [[[[[[[[[loop]]]]]]]]] };
  return "" + loop;
}
