class Grid {
  cells = new Array(this.size).fill(0);
  size = 3;
}
function main() { return new Grid(); }
