class Budget:
    def __init__(self, limit):
        self.limit = limit
        self.spent = 0

    def take(self, cents):
        if self.spent + cents > self.limit:
            raise ValueError(f"{cents} is over budget")
        self.spent += cents
        return cents


budget = Budget(12000)
skipped = []
for order in orders(1, 100):
    if order["status"] != "late":
        continue
    try:
        credit(order["customerId"], budget.take(order["cents"] // 20))
    except ValueError as error:
        skipped.append(f"{order['id']}: {error}")
{"spent": budget.spent, "skipped": skipped}
