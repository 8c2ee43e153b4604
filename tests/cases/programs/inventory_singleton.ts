class Status {
  private static readonly all: Status[] = [];
  static readonly Draft = new Status("draft", 0);
  static readonly Live = new Status("live", 1);
  static byName: Record<string, Status>;
  static {
    this.byName = Object.fromEntries(this.all.map((s) => [s.name, s]));
  }
  private constructor(readonly name: string, readonly rank: number) { Status.all.push(this); }
  static values(): readonly Status[] { return Status.all; }
  get next(): Status | undefined { return Status.all[this.rank + 1]; }
  toJSON() { return this.name; }
}
class Model {
  static table = "models";
  static create<T extends Model>(this: new () => T, init: Partial<T>): T { return Object.assign(new this(), init); }
  describe() { return `${(this.constructor as typeof Model).table}/${this.constructor.name}`; }
}
class Post extends Model {
  static override table = "posts";
  title = "";
  status = Status.Draft;
}
function main() {
  const p = Post.create({ title: "t" });
  p.status = p.status.next ?? p.status;
  console.log(p);
  return [p, p.describe(), Status.values(), Status.byName["live"] === p.status];
}
