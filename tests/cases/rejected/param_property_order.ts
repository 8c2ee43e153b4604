class Board {
  cells = new Array<number>(this.size).fill(0);
  constructor(private size: number) {}
}
function main() { return new Board(2).cells; }
