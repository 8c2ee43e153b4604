interface Link { next?: Link; name: string; greet?(to: string): string; tags?: string[] }

function main() {
  let calls = 0;
  const count = () => calls++;
  const last: Link = { name: "b", greet(to) { return `${this.name}>${to}`; }, tags: ["x"] };
  const first: Link = { name: "a", next: last };
  const none = [first][1] as Link | undefined;
  const table: Record<string, (() => number) | undefined> = { one: () => 1 };
  const found = [
    first.next?.name, first.next?.next?.name.length, none?.tags![count()], first.next?.tags?.[count()],
    first.greet?.("x"), first.next?.greet?.("y"), first?.next!.greet!("z"), none?.name.toUpperCase(),
    table["one"]?.(), table.two?.(), (first.next?.name ?? "").repeat(2), first.name?.at?.(0),
    delete none?.next, delete first?.next, first.next,
  ];
  return [found, calls];
}
