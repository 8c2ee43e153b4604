function main() {
  const row = JSON.stringify({ id: 123456, name: "Ada Lovelace", email: "ada@example.test", tags: ["a", "b"], total: 12.5, paid: true });
  const text = "[" + (row + ",").repeat(49_999) + row + "]";
  const rows = JSON.parse(text) as { id: number; tags: string[] }[];
  return `${text.length > 5_000_000} ${rows.length}`;
}
