"""Where the time of a new program goes: `python -m benchmarks.phases`.

Figures are median microseconds of CPU time, with nothing else run in between.
"""

import statistics
import time
from collections import Counter
from contextlib import ExitStack
from unittest.mock import patch

from benchmarks.compare import WORKLOADS, Sample, make_runtime, own_sample
from benchmarks.tables import print_table
from submilli.lang.interpret.closures import Code
from submilli.packages import linker
from submilli.runtime import compiler, execution

ROUNDS = 101
PHASES = {
    "Parse": (compiler, "parse"),
    "Check": (linker, "check_module"),
    "Resolve": (linker, "SourceUnit"),
    "Build": (Code, "prepare"),
    "Run": (execution, "run_program"),
}


def split(sample: Sample) -> Counter[str]:
    spent = Counter()

    def timed(phase, function):
        def call(*args, **options):
            spent[phase] -= time.thread_time_ns()
            result = function(*args, **options)
            spent[phase] += time.thread_time_ns()
            return result

        return call

    with ExitStack() as stack:
        for phase, (owner, name) in PHASES.items():
            stack.enter_context(patch.object(owner, name, timed(phase, getattr(owner, name))))
        timed("All", sample)()
    spent["Run"] -= spent["Build"]  # A function is built when it is first called.
    spent["Session and result"] = spent["All"] - sum(spent[phase] for phase in PHASES)
    return spent


def main() -> None:
    runtime = make_runtime()
    programs = [WORKLOADS / "one_line" / "sum.ts", *sorted(WORKLOADS.glob("tasks/*.ts"))]
    columns = [*PHASES, "Session and result", "All"]
    rows = []
    for program in programs:
        sample = own_sample(runtime, program)
        splits = [split(sample) for _ in range(ROUNDS)]
        medians = (statistics.median(each[column] for each in splits) for column in columns)
        rows.append([program.stem, *(f"{median / 1000:,.0f}" for median in medians)])
    print_table(["µs", *columns], rows)


if __name__ == "__main__":
    main()
