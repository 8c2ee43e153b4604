function main() {
  return [5e-324, -3e-320, 7e-310, 2.2250738585072014e-308, 1e-305, 3e-301].map(Math.cbrt);
}
