"""Submilli beside its peers, on the same work: `python -m benchmarks.compare [FOLDER...]`.

A folder holds NAME.ts for Submilli, and NAME.py and NAME.js for the peers. Every sample is a source
text that the runtime has not seen, run in a fresh sandbox, so it includes parsing, type checking,
policy checks and moving data. The runtimes take turns, and figures are median wall milliseconds.

Workloads in the `_aside` folders show whether tuning carries over: never profile or tune on them.
"""

import itertools
import statistics
import sys
import time
from collections.abc import Callable
from pathlib import Path

import submilli
from benchmarks import peers, shop
from benchmarks.tables import print_table

WORKLOADS = Path(__file__).parent / "workloads"
FOLDERS = ("one_line", "tasks", "tasks_aside", "compute", "compute_aside")
TOOLS = (shop.orders, shop.customer, shop.credit, shop.invoices, shop.events, shop.notify)
BLUEPRINT = """
name: bench
packages: ["@shop/api"]
permissions:
  main:
  - {capability: shop/orders, filter: size <= 100, action: allow}
  - {capability: shop/customer, filter: key glob "cus_*", action: allow}
  - {capability: shop/credit, filter: key glob "cus_*" and cents < 10000, action: allow}
  - {capability: shop/notify, filter: key glob "cus_*", action: allow}
  - {capability: shop/invoices, action: allow}
  - {capability: shop/events, action: allow}
"""
ROUNDS = 15

Sample = Callable[[], object]
serial = itertools.count()


def make_runtime() -> submilli.Runtime:
    package = submilli.Package("@shop/api", "A shop's orders and customers.")
    for tool in TOOLS:
        package.function(capability=f"shop/{tool.__name__}")(tool)
    return submilli.Runtime(submilli.Blueprint.parse(BLUEPRINT), packages=[package])


def own_sample(runtime: submilli.Runtime, program: Path) -> Sample:
    source = program.read_text("utf-8")

    def run() -> object:
        result = runtime.run(f"{source}\nconst unique{next(serial)} = 0;")
        result.raise_for_error()
        return result.value

    return run


def peer_sample(peer: peers.Peer, program: Path) -> Sample:
    python = peer.language == "python"
    source = program.with_suffix(".py" if python else ".js").read_text("utf-8")
    prefix = "unique{} = 0\n" if python else "const unique{} = 0;\n"
    tools = {tool.__name__: tool for tool in TOOLS if f"{tool.__name__}(" in source}
    return lambda: peer.run(prefix.format(next(serial)) + source, tools)


def median_milliseconds(samples: dict[str, Sample], seconds_each: float = 0.7) -> dict[str, float]:
    """The samples take turns. A slow one drops out once it has used its seconds."""
    times: dict[str, list[float]] = {name: [] for name in samples}
    for _, (name, run) in itertools.product(range(ROUNDS), samples.items()):
        if sum(times[name]) < seconds_each:
            start = time.perf_counter()
            run()
            times[name].append(time.perf_counter() - start)
    return {name: 1000 * statistics.median(taken) for name, taken in times.items()}


def measure(runtime: submilli.Runtime, program: Path) -> dict[str, float]:
    samples = {"submilli": own_sample(runtime, program)}
    samples |= {peer.name: peer_sample(peer, program) for peer in peers.available()}
    answers = {name: run() for name, run in samples.items()}
    if wrong := [name for name, answer in answers.items() if answer != answers["cpython"]]:
        raise SystemExit(f"{program.stem}: results differ from CPython's: {wrong}")
    return median_milliseconds(samples)


def lead(factor: float) -> str:
    return f"{factor:.1f}x faster" if factor >= 1 else f"{1 / factor:.1f}x slower"


def compare(runtime: submilli.Runtime, folder: Path) -> None:
    times = {program.stem: measure(runtime, program) for program in sorted(folder.glob("*.ts"))}
    names = [peer.name for peer in peers.available()]
    factors = [[row[name] / row["submilli"] for row in times.values()] for name in names]
    rows = [[task, *(f"{ms:.2f}" for ms in row.values())] for task, row in times.items()]
    rows.append(["Submilli, mean", "", *(lead(statistics.geometric_mean(f)) for f in factors)])
    if len(times) > 1:
        rows.append(["Submilli, at worst", "", *(lead(min(f)) for f in factors)])
    print_table([f"`{folder.name}`, ms", "submilli", *names], rows)


def main() -> None:
    runtime = make_runtime()
    for folder in sys.argv[1:] or FOLDERS:
        compare(runtime, WORKLOADS / folder)


if __name__ == "__main__":
    main()
