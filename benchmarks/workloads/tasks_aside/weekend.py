from datetime import datetime

by_month = {}
for invoice in invoices():
    if datetime.fromisoformat(invoice["due"]).weekday() >= 5:
        name = customer(invoice["customerId"])["name"]
        by_month.setdefault(invoice["due"][:7], []).append(name)
sorted(f"{month}: {', '.join(names)}" for month, names in by_month.items())
