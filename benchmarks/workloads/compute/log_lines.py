import re


def main():
    pattern = re.compile(r"^(GET|POST) (/\w+)/\d+ (\d{3}) (\d+)ms$")
    slow = {}
    for i in range(5000):
        line = f"{'GET' if i % 3 else 'POST'} /area{i % 9}/{i} {200 if i % 11 else 500} {i % 700}ms"
        match = pattern.match(line)
        if match and match.group(3) == "200" and int(match.group(4)) > 300:
            slow[match.group(2)] = slow.get(match.group(2), 0) + 1
    return slow


main()
