function slug(title) {
    return title
        .toLowerCase()
        .replace(/[^a-z0-9]+/g, "-")
        .replace(/^-|-$/g, "");
}
function main() {
    const seen = new Set();
    for (let i = 0; i < 4000; i++)
        seen.add(slug(`  Release ${i % 900}: What's New (Part ${i % 4})!`));
    return [seen.size, [...seen].sort()[0]];
}
main();
