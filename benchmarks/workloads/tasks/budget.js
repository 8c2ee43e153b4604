class Budget {
    limit;
    spent = 0;
    constructor(limit) {
        this.limit = limit;
    }
    take(cents) {
        if (this.spent + cents > this.limit)
            throw new RangeError(`${cents} is over budget`);
        this.spent += cents;
        return cents;
    }
}
function main() {
    const budget = new Budget(12000);
    const skipped = [];
    for (const order of orders(1, 100)) {
        if (order.status !== "late")
            continue;
        try {
            credit(order.customerId, budget.take(Math.floor(order.cents / 20)));
        }
        catch (error) {
            skipped.push(`${order.id}: ${error.message}`);
        }
    }
    return { spent: budget.spent, skipped };
}
main();
