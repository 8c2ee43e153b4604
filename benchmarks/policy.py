"""What a policy decision costs, beside a plain loop over precompiled patterns.

Run it with `python -m benchmarks.policy`. Times are CPU time, the best of interleaved rounds.
"""

import re
import time
from collections.abc import Callable

from submilli.policy import Blueprint, Policy

ROUNDS = 9
RULES = 100
PATH = f"/data/team-{RULES - 1}/report.csv"  # Only the last rule matches it.


def policy(rules: list[tuple[str, str]]) -> Policy:
    main = [{"capability": name, "filter": test, "action": "allow"} for name, test in rules]
    variables = {"user": {"default": "kim"}}
    data = {"name": "bench", "variables": variables, "permissions": {"main": main}}
    return Policy(Blueprint.from_dict(data))


def decision(
    rules: list[tuple[str, str]], capability: str, **fields: object
) -> Callable[[], object]:
    check = policy(rules).open().gate().check
    return lambda: check("main", capability, {**fields})


def plain_loop() -> Callable[[], object]:
    patterns = [re.compile(rf"/data/team-{n}/.*\.csv\Z") for n in range(RULES)]

    def first_match() -> object:
        for pattern in patterns:
            if pattern.match(PATH):
                return pattern
        return None

    return first_match


def microseconds(cases: dict[str, Callable[[], object]], repeats: int) -> dict[str, float]:
    best = dict.fromkeys(cases, float("inf"))
    for _ in range(ROUNDS):
        for name, case in cases.items():
            start = time.process_time()
            for _ in range(repeats):
                case()
            best[name] = min(best[name], (time.process_time() - start) / repeats * 1e6)
    return best


def report(title: str, cases: dict[str, Callable[[], object]], repeats: int) -> None:
    times = microseconds(cases, repeats)
    baseline = next(iter(times.values()))
    print(title)
    for name, each in times.items():
        print(f"  {name:<44}{each:8.2f} µs {each / baseline:6.2f}x")


def main() -> None:
    def reading(test: str) -> Callable[[], object]:
        rules = [("fs.read", test.format(n=n)) for n in range(RULES)]
        return decision(rules, "fs.read", path=PATH)

    report(
        f"The last of {RULES} rules decides",
        {
            "plain loop over precompiled patterns": plain_loop(),
            "glob": reading('path glob "/data/team-{n}/*.csv"'),
            "matches": reading(r'path matches "^/data/team-{n}/.*\.csv$"'),
            "==": reading('path == "/data/team-{n}/report.csv"'),
        },
        repeats=1_000,
    )

    own = [("acme.com/credit", "customer == ${vars.user} and amount <= 500")]
    others = [(f"acme.com/other{n}", "amount <= 500") for n in range(1_000)]
    call = {"customer": "kim", "amount": 120.0}
    home = [("fs.read", 'path glob "/home/${vars.user}/*"')]
    bound = policy(own)
    report(
        "One allowed call",
        {
            "two comparisons": decision(own, "acme.com/credit", **call),
            "after 1,000 rules for other capabilities": decision(others + own, own[0][0], **call),
            "a path, under a glob with a variable": decision(home, "fs.read", path="/home/kim/a"),
            "opening a session and a gate": lambda: bound.open({"user": "kim"}).gate(),
        },
        repeats=20_000,
    )


if __name__ == "__main__":
    main()
