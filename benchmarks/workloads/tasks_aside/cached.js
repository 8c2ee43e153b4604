function memoize(load) {
    const seen = new Map();
    return (key) => {
        if (!seen.has(key))
            seen.set(key, load(key));
        return seen.get(key);
    };
}
function main() {
    const tierOf = memoize((key) => customer(key).tier);
    const refunds = { premium: 0, standard: 0 };
    for (let page = 0; page < 6; page++) {
        for (const order of orders(page, 100)) {
            if (order.status === "refunded")
                refunds[tierOf(order.customerId)] += order.cents;
        }
    }
    return refunds;
}
main();
