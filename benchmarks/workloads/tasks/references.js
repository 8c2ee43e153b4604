function main() {
    const callbacks = [];
    for (const { note, customerId, status } of orders(0, 100)) {
        const match = note.match(/^URGENT:.*#([A-Z]\d+)$/);
        if (match && status !== "refunded") {
            callbacks.push({ ticket: match[1], name: customer(customerId).name });
        }
    }
    return callbacks;
}
main();
