rows = []
for order in orders(3, 50):
    if order["status"] == "open":
        who = customer(order["customerId"])
        total = order["cents"] / 100
        rows.append(f"| {order['id']} | {who['name']:<14} | {who['region']} | {total:.2f} |")
"\n".join(["| Order | Customer | Region | Total |", "| --- | --- | --- | --- |"] + rows)
