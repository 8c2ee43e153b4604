function main() {
  const start: any = { valueOf: () => console.log("converted") };
  return [[], new Uint8Array(0), [1]].map((items: any) => [
    items.includes(1, start),
    items.indexOf(1, start),
    items.lastIndexOf(1, start),
  ]);
}
