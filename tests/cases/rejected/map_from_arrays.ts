function main() {
  const users = [{ id: 1, name: "a" }];
  const pairs = users.map((u) => [u.id, u.name]);
  const byId = new Map(pairs);
  return byId.size;
}
