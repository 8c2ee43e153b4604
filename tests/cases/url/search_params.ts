function attempt(work: () => unknown): string {
  try {
    return String(work());
  } catch (error) {
    return (error as Error).name;
  }
}

function main() {
  const params = new URLSearchParams("?b=1&a=x+y&&b=%E2%82%AC&c&d=%zz%C3");
  console.log(JSON.stringify([...params]), params.size);
  console.log(params.get("b"), params.get("z"), params.getAll("b"), params.has("c"));
  params.append("é &", "~*😀\ud800");
  params.set("b", "2");
  params.delete("d");
  params.sort();
  console.log(`${params}`, [...params.keys()], params.values().toArray().length);
  params.forEach((value, name) => console.log(name, value.length));
  console.log(`${new URLSearchParams({ q: "a=b" })}`, `${new URLSearchParams([["k", "1"], ["k", "2"]])}`);
  console.log(`${new URLSearchParams(new Map([["m", "1"]]))}`, `${new URLSearchParams(params)}`);
  console.log(Object.fromEntries(new URLSearchParams("x=1&y=2").entries()));
  console.log(attempt(() => new URLSearchParams([["lonely"]])));
}
