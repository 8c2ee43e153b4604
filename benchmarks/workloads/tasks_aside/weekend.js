function main() {
    const byMonth = {};
    for (const { due, customerId } of invoices()) {
        const weekday = new Date(due).getUTCDay();
        if (weekday === 0 || weekday === 6) {
            (byMonth[due.slice(0, 7)] ??= []).push(customer(customerId).name);
        }
    }
    return Object.entries(byMonth)
        .map(([month, names]) => `${month}: ${names.join(", ")}`)
        .sort();
}
main();
