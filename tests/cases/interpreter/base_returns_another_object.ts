class Base {
  constructor() {
    return { other: true };
  }
}
class Derived extends Base {}

function main(): string {
  try {
    return JSON.stringify(new Derived());
  } catch (error) {
    return (error as Error).message;
  }
}
