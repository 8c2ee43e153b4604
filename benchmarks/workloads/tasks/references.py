import re

callbacks = []
for order in orders(0, 100):
    match = re.match(r"^URGENT:.*#([A-Z]\d+)$", order["note"])
    if match and order["status"] != "refunded":
        callbacks.append({"ticket": match.group(1), "name": customer(order["customerId"])["name"]})
callbacks
