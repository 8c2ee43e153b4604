import json

sold = {}
for invoice in invoices():
    for line in invoice["lines"]:
        sold[line["sku"]] = sold.get(line["sku"], 0) + line["quantity"]
top = sorted(sold.items(), key=lambda item: (-item[1], item[0]))[:5]
json.dumps([{"sku": sku, "units": units} for sku, units in top], indent=2)
