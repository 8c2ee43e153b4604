def memoize(load):
    seen = {}

    def get(key):
        if key not in seen:
            seen[key] = load(key)
        return seen[key]

    return get


tier_of = memoize(lambda key: customer(key)["tier"])
refunds = {"premium": 0, "standard": 0}
for page in range(6):
    for order in orders(page, 100):
        if order["status"] == "refunded":
            refunds[tier_of(order["customerId"])] += order["cents"]
refunds
