from datetime import datetime

today = datetime.fromisoformat("2025-04-15")
reminded = 0
undelivered = []
for invoice in invoices():
    days = (today - datetime.fromisoformat(invoice["due"])).days
    if days <= 14:
        continue
    cents = sum(line["quantity"] * line["cents"] for line in invoice["lines"])
    message = f"{invoice['id']} is {days} days late: {cents / 100:.2f} EUR"
    if notify(invoice["customerId"], message):
        reminded += 1
    else:
        undelivered.append(message)
{"reminded": reminded, "undelivered": undelivered}
