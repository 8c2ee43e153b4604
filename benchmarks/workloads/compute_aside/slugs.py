import re


def slug(title):
    return re.sub(r"^-|-$", "", re.sub(r"[^a-z0-9]+", "-", title.lower()))


def main():
    seen = set()
    for i in range(4000):
        seen.add(slug(f"  Release {i % 900}: What's New (Part {i % 4})!"))
    return [len(seen), sorted(seen)[0]]


main()
