interface Events { open: { id: number }; close: { reason: string } }
function emit<K extends keyof Events>(k: K, p: Events[K]) { return [k, p]; }
function main() {
  return emit("close", {
    id: 1,
  });
}
