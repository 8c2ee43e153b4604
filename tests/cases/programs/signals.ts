interface Signal<T> { (): T; set(v: T): void; update(f: (v: T) => T): void }
let running: (() => void) | null = null;
function signal<T>(value: T): Signal<T> {
  const subs = new Set<() => void>();
  function read() {
    if (running) subs.add(running);
    return value;
  }
  read.set = (v: T) => {
    if (Object.is(v, value)) return;
    value = v;
    [...subs].forEach((s) => s());
  };
  read.update = (f: (v: T) => T) => read.set(f(value));
  return read;
}
function effect(fn: () => void) {
  const run = () => {
    const prev = running;
    running = run;
    try { fn(); } finally { running = prev; }
  };
  run();
}
function main() {
  const price = signal(10), qty = signal(1);
  const seen: number[] = [];
  effect(() => void seen.push(price() * qty()));
  qty.update((n) => n + 2);
  price.set(10);
  price.set(0.1);
  return seen;
}
