TEMPLATE = "Dear {name}, shipping to {region} is now free on the {tier} plan."


def send(key):
    who = customer(key)
    message = TEMPLATE.format(name=who["name"], region=who["region"], tier=who["tier"])
    if not notify(key, message):
        raise RuntimeError(f"{who['name']} is unreachable")


failures = []
for n in range(20):
    try:
        send(f"cus_{n}")
    except RuntimeError as error:
        failures.append(str(error))
{"sent": 20 - len(failures), "failures": failures}
