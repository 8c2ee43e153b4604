function main() {
  return [-1, -0.5, NaN, 2 ** 53 - 1, 2 ** 53, Infinity].map((bits) => {
    try {
      return `${BigInt.asUintN(bits, 5n)} ${BigInt.asIntN(bits, -5n)}`;
    } catch (error) {
      return (error as Error).name;
    }
  });
}
