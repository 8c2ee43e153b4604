function slug(title: string): string {
  return title
    .toLowerCase()
    .replace(/[^a-z0-9]+/g, "-")
    .replace(/^-|-$/g, "");
}

function main() {
  const seen = new Set<string>();
  for (let i = 0; i < 4000; i++) seen.add(slug(`  Release ${i % 900}: What's New (Part ${i % 4})!`));
  return [seen.size, [...seen].sort()[0]];
}
