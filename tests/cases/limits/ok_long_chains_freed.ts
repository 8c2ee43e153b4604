function main() {
  let items = [1].values();
  let bound: () => number = () => 1;
  let error = new Error();
  let map = new Map<number, unknown>();
  for (let i = 0; i < 15_000; i++) {
    items = items.drop(0);
    bound = bound.bind(null);
    error = new Error("", { cause: error });
    map = new Map([[0, map]]);
  }
  return map.size;
}
