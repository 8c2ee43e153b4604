"""How closely the limits hold: real memory beside the limit, and how late a deadline can be seen.

Run it with `python -m benchmarks.limits [NAME...]`, on Linux. Each runaway program of the tests
runs in a process of its own under the default memory limit. Memory is the growth of the peak
resident size. The overrun is the longest stretch of CPU time in which the run never looked at the
clock, its end included, which is what a deadline at the worst moment would be passed by.
"""

import json
import multiprocessing
import resource
import sys
import time
from pathlib import Path
from typing import NamedTuple

import submilli
from submilli.lang.values.meter import Meter

CASES = Path(__file__).parent.parent / "tests" / "cases" / "limits"
SECONDS = {"hoard": 60, "spin": 3}
MEMORY = submilli.Limits().memory


class Outcome(NamedTuple):
    name: str
    ending: str
    growth: float
    """As a multiple of the memory limit."""
    overrun: float


def peak_bytes() -> int:
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * 1024


def measure(program: Path) -> Outcome:
    packages = json.loads(program.with_suffix(".json").read_bytes()).get("packages", {})
    runtime = submilli.Runtime(
        limits=submilli.Limits(timeout=SECONDS[program.stem.partition("_")[0]]),
        packages=[submilli.Package.from_source(*item) for item in packages.items()],
    )
    source = program.read_text("utf-8")
    runtime.check(source)  # What this imports is no part of the run.
    poll, polled, overrun = Meter.poll, time.process_time(), 0.0

    def note_time() -> None:
        nonlocal polled, overrun
        now = time.process_time()
        polled, overrun = now, max(overrun, now - polled)

    Meter.poll = lambda *args: note_time() or poll(*args)  # type: ignore[assignment,method-assign,func-returns-value]
    before = peak_bytes()
    error = runtime.run(source).error
    note_time()
    ending = error.kind if error else "finished"
    return Outcome(program.stem, ending, (peak_bytes() - before) / MEMORY, overrun)


def main() -> None:
    names = sys.argv[1:] or SECONDS
    programs = sorted({path for name in names for path in CASES.glob(f"{name}*.ts")})
    submilli.run("function main() {}")
    outcomes = []
    with multiprocessing.get_context("fork").Pool(1, maxtasksperchild=1) as pool:
        for found in pool.imap(measure, programs):
            outcomes.append(found)
            print(f"{found.name:32}{found.ending:18}{found.growth:6.2f}x{found.overrun:7.2f} s")
    largest = max(outcomes, key=lambda found: found.growth)
    latest = max(outcomes, key=lambda found: found.overrun)
    print(f"Worst growth: {largest.growth:.2f} times the memory limit ({largest.name})")
    print(f"Longest overrun of a deadline: {latest.overrun:.2f} s ({latest.name})")


if __name__ == "__main__":
    main()
