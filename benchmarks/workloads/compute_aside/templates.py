def row(key, name, price):
    kind = "even" if key % 2 == 0 else "odd"
    return f'<tr class="{kind}"><td>{name.upper()}</td><td>{price:.2f}</td></tr>'


def main():
    rows = []
    for key in range(10000):
        rows.append(row(key, f"item {key}", key * 0.25))
    body = "\n".join(rows)
    page = f"<table>\n{body}\n</table>"
    return [len(page), page[-80:]]


main()
