class Deadline extends Date {
  postpone(days: number): this {
    this.setDate(this.getDate() + days);
    return this;
  }
}

function main() {
  const deadline = new Deadline("2026-02-27").postpone(3);
  return [deadline, deadline instanceof Date, new Date(deadline).getTime()];
}
