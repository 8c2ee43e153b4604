type Ctor<T = {}> = new (...args: any[]) => T;
class Entity {
  constructor(public id: string) {}
}
function Tagged<B extends Ctor>(Base: B) {
  return class extends Base {
    tags = new Set<string>();
    tag(...names: string[]) {
      names.forEach((n) => this.tags.add(n));
      return this;
    }
  };
}
function Versioned<B extends Ctor<Entity>>(Base: B) {
  return class Versioned extends Base {
    version = 1;
    bump() { return `${this.id}@${++this.version}`; }
  };
}
class Article extends Versioned(Tagged(Entity)) {
  constructor(id: string, public title: string) { super(id); }
}
function main() {
  const a = new Article("a1", "Hello").tag("x", "y");
  console.log(a);
  return [a.bump(), a.title, [...a.tags], a instanceof Entity];
}
