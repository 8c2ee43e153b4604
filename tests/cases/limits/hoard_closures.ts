function main() {
  let last = () => 0;
  for (let i = 0; ; i++) {
    let earlier = last;
    last = () => (earlier = last)() + i;
  }
}
