interface P { name: string; age: number }
function copy(a: P, b: P) {
  for (const k of ["name", "age"] as const) {
    a[k] = b[k];
  }
}
function main() { copy({ name: "", age: 1 }, { name: "", age: 2 }); }
