function main() {
    const sold = new Map();
    for (const { sku, quantity } of invoices().flatMap((invoice) => invoice.lines)) {
        sold.set(sku, (sold.get(sku) ?? 0) + quantity);
    }
    const top = [...sold]
        .sort(([a, x], [b, y]) => y - x || (a < b ? -1 : 1))
        .slice(0, 5)
        .map(([sku, units]) => ({ sku, units }));
    return JSON.stringify(top, null, 2);
}
main();
