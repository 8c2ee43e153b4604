type Events = {
  login: { user: string; at: number };
  logout: { user: string };
  error: Error;
};
class Emitter<E extends Record<string, unknown>> {
  private handlers: { [K in keyof E]?: Array<(payload: E[K]) => void> } = {};
  on<K extends keyof E>(event: K, fn: (payload: E[K]) => void): () => void {
    (this.handlers[event] ??= []).push(fn);
    return () => {
      this.handlers[event] = this.handlers[event]?.filter((h) => h !== fn);
    };
  }
  emit<K extends keyof E>(event: K, payload: E[K]): number {
    const list = this.handlers[event] ?? [];
    list.forEach((h) => h(payload));
    return list.length;
  }
}
function main() {
  const bus = new Emitter<Events>();
  const seen: string[] = [];
  const off = bus.on("login", ({ user, at }) => seen.push(`${user}@${at}`));
  bus.on("error", (e) => seen.push(e.message));
  bus.emit("login", { user: "ann", at: 5 });
  off();
  const n = bus.emit("login", { user: "bob", at: 6 });
  bus.emit("error", new RangeError("boom"));
  return { seen, n };
}
