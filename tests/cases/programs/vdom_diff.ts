type Child = VNode | string | number | boolean | null | undefined | Child[];
type Props = Record<string, unknown> | null;
interface VNode { tag: string; props: NonNullable<Props>; kids: (VNode | string)[] }
type Component<P> = (props: P & { children: Child[] }) => VNode;
function h(tag: string, props?: Props, ...kids: Child[]): VNode;
function h<P>(tag: Component<P>, props: P, ...kids: Child[]): VNode;
function h(tag: string | Component<any>, props?: any, ...children: Child[]): VNode {
  if (typeof tag === "function") return tag({ ...props, children });
  const flat = (c: Child): (VNode | string)[] => (Array.isArray(c) ? c.flatMap(flat) : c == null || typeof c === "boolean" ? [] : [typeof c === "object" ? c : `${c}`]);
  return { tag, props: props ?? {}, kids: flat(children) };
}
const List: Component<{ items: string[] }> = ({ items, children }) => h("ul", { n: items.length }, items.map((i) => h("li", null, i)), items.length > 2 && "more", children);
function diff(a?: VNode | string, b?: VNode | string, path = "0"): string[] {
  if (a === undefined || b === undefined) return [`${a ? "remove" : "add"} ${path}`];
  if (typeof a === "string" || typeof b === "string" || a.tag !== b.tag) return a === b ? [] : [`replace ${path}`];
  const props = Object.keys({ ...a.props, ...b.props }).filter((k) => a.props[k] !== b.props[k]).map((k) => `set ${path}.${k}`);
  return props.concat(...Array.from({ length: Math.max(a.kids.length, b.kids.length) }, (_, i) => diff(a.kids[i], b.kids[i], `${path}/${i}`)));
}
function main() {
  const before = h(List, { items: ["a", "b"] }, 0);
  console.log(before);
  return diff(before, h(List, { items: ["a", "c", "d"] }));
}
