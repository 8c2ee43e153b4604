"""What importing a large Package adds to a run, once the `Runtime` has compiled it.

Run it with `python -m benchmarks.packages`. Times are CPU time, the best of interleaved rounds.
"""

import itertools
import time
from collections.abc import Callable

import submilli

ROUNDS = 9
RUNS = 100
FUNCTIONS = 100
LINES_EACH = 30
SHORT = "export function short(n: number): number { return n + 1; }\n"


def function(number: int) -> str:
    steps = "".join(f"    total = (total * 31 + {n}) % 1009;\n" for n in range(LINES_EACH - 4))
    return (
        f"export function f{number}(start: number): number {{\n"
        f"    let total = start;\n{steps}    return total;\n}}\n"
    )


def calling(name: str) -> str:
    return f'import {{ {name} }} from "@bench/large"; function main() {{ return {name}(1); }}'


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
    source = "".join(map(function, range(FUNCTIONS))) + SHORT
    runtime = submilli.Runtime(packages=[submilli.Package.from_source("@bench/large", source)])
    runtime.run(calling("f7")).raise_for_error()
    first = (time.process_time() - start) * 1000
    print(f"The first run compiles {source.count(chr(10)):,} lines: {first:.0f} ms")

    programs = {
        "no import and no call": "function main() { return 1; }",
        "a one-line function, imported": calling("short"),
        f"a {LINES_EACH}-line function, imported": calling("f7"),
        "the same function, in the program": function(7) + "function main() { return f7(1); }",
    }
    serial = itertools.count()
    for title, suffix in {
        "A later run of a new program": lambda: f" // {next(serial)}",
        "A later run of the same program": str,
    }.items():
        times = microseconds(
            {
                name: lambda text=text, suffix=suffix: runtime.run(text + suffix())
                for name, text in programs.items()
            }
        )
        print(title)
        for name, each in times.items():
            print(f"  {name:<36}{each:7.0f} µs {each / next(iter(times.values())):6.2f}x")


if __name__ == "__main__":
    main()
