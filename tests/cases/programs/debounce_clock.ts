class Clock {
  now = 0;
  private seq = 0;
  private timers: { id: number; at: number; fn: VoidFn }[] = [];
  after(ms: number, fn: VoidFn) { this.timers.push({ id: ++this.seq, at: this.now + ms, fn }); return this.seq; }
  clear(id?: number) { this.timers = this.timers.filter((t) => t.id !== id); }
  tick(ms: number) {
    const end = this.now + ms;
    for (let t; (t = this.timers.sort((a, b) => a.at - b.at)[0]) && t.at <= end; ) { this.timers.shift(); this.now = t.at; t.fn(); }
    this.now = end;
  }
}
type VoidFn = () => void;
function debounce<F extends (...args: never[]) => unknown>(clock: Clock, fn: F, wait: number) {
  let id: ReturnType<Clock["after"]> | undefined;
  const debounced = (...args: Parameters<F>) => {
    clock.clear(id);
    debounced.calls++;
    id = clock.after(wait, () => fn(...args));
  };
  debounced.calls = 0;
  debounced.cancel = () => clock.clear(id);
  return debounced;
}
function main() {
  const clock = new Clock(), log: string[] = [];
  const save = debounce(clock, (text: string, n: number) => log.push(`${clock.now}:${text}${n}`), 100);
  save("a", 1); clock.tick(50); save("b", 2); clock.tick(200); save("c", 3); save.cancel(); clock.tick(500);
  console.log(save);
  return { log, calls: save.calls };
}
