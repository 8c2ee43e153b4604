import json


def main():
    items = []
    for n in range(3000):
        items.append({"id": n, "tags": ["new", f"t{n % 10}"], "size": {"width": n % 40, "height": n % 30}})
    copy = json.loads(json.dumps(items))
    return sum(item["size"]["width"] * item["size"]["height"] + len(item["tags"]) for item in copy)


main()
