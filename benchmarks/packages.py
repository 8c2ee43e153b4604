"""What importing a large Package adds to a run, once the `Runtime` has compiled it.

Run it with `python benchmarks/packages.py`. Times are CPU time, the best of interleaved rounds.
"""

import itertools
import time
from collections.abc import Callable

import submilli

ROUNDS = 9
RUNS = 200
FUNCTIONS = 100
LINES_EACH = 30


def function(number: int) -> str:
    steps = "".join(f"    total = (total * 31 + {n}) % 1009;\n" for n in range(LINES_EACH - 4))
    return (
        f"export function f{number}(start: number): number {{\n"
        f"    let total = start;\n{steps}    return total;\n}}\n"
    )


def microseconds(cases: dict[str, Callable[[], object]]) -> dict[str, float]:
    best = dict.fromkeys(cases, float("inf"))
    for _ in range(ROUNDS):
        for name, case in cases.items():
            start = time.process_time()
            for _ in range(RUNS):
                case()
            best[name] = min(best[name], (time.process_time() - start) / RUNS * 1e6)
    return best


def main() -> None:
    submilli.run("function main() { return 1; }")
    start = time.process_time()
    source = "".join(map(function, range(FUNCTIONS)))
    runtime = submilli.Runtime(packages=[submilli.Package.from_source("@bench/large", source)])
    importing = 'import { f7 } from "@bench/large"; function main() { return f7(1); }'
    runtime.run(importing).raise_for_error()
    first = (time.process_time() - start) * 1000
    print(f"First run, compiling {source.count(chr(10)):,} lines: {first:.0f} ms")

    plain = "function main() { return 1; }"
    serial = itertools.count()
    for title, suffix in {
        "A later run of a new program": lambda: f" // {next(serial)}",
        "A later run of the same program": str,
    }.items():
        without, imported = microseconds(
            {
                text: lambda text=text, suffix=suffix: runtime.run(text + suffix())
                for text in (plain, importing)
            }
        ).values()
        print(f"{title}: {imported:.0f} µs, or {without:.0f} µs without the import and the call")
        print(f"  {imported / without:.2f}x")


if __name__ == "__main__":
    main()
