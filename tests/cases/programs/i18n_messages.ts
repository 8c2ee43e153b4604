const MESSAGES = {
  greet: "Hello {name}, you have {count} {count|message|messages}",
  bye: "Bye",
} as const;
type Vars<S extends string> = S extends `${string}{${infer V}}${infer R}` ? (V extends `${infer N}|${string}` ? N : V) | Vars<R> : never;
type Key = keyof typeof MESSAGES;
type Args<K extends Key> = [Vars<(typeof MESSAGES)[K]>] extends [never] ? [] : [vars: Record<Vars<(typeof MESSAGES)[K]>, string | number>];
const plural = new Intl.PluralRules("en-US");
function t<K extends Key>(key: K, ...args: Args<K>): string {
  const vars: Record<string, string | number> = args[0] ?? {};
  return MESSAGES[key].replace(/\{(\w+)(?:\|(\w+)\|(\w+))?\}/g, (_, name, one, many) => {
    const v = vars[name];
    return one ? (plural.select(+v) === "one" ? one : many) : v.toLocaleString();
  });
}
function main() {
  return [
    t("greet", { name: "Al", count: 1 }),
    t("greet", { name: "Bea", count: 12000 }),
    t("bye"),
  ];
}
