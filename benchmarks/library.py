"""Built-ins and modules beside the nearest plain Python: `python -m benchmarks.library [REGEX]`.

Each row of library.txt runs at three sizes, inside a program that reads the host's CPU clock. A
figure is the least of interleaved rounds. Growth is the time per item at the largest size over that
at the middle one, so work in step with its job has about 1.
"""

import contextlib
import json
import random
import re
import statistics
import sys
import tempfile
import textwrap
import time
import timeit
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

import submilli
from benchmarks.tables import print_table

SIZES = (20, 2_000, 20_000)
ITEMS_PER_SAMPLE = 1_000
ROUNDS = 3
WORST = 10
STEEP = 2.5

TABLE = Path(__file__).with_suffix(".txt")
PYTHON_IMPORTS = """
import base64, copy, difflib, functools, gc, hashlib, hmac, io, json, math, os, random
import re, shutil, struct, time, unicodedata, urllib.parse, uuid, zoneinfo
from collections import OrderedDict, deque
from datetime import UTC, date, datetime, timedelta
from pathlib import Path
"""
MODULES = ("code", "crypto", "fs", "session", "url", "uuid")
PROGRAM = """
import {{ clock, sample }} from "@bench/host";
{imports}
interface Row {{
  id: number; name: string; city: string; price: number; day: string; tags: string[]
}}
function main() {{
  const n: number = {size};
  {inputs}
  function work() {{ {body} }}
  for (let round = 0; round < {rounds}; round++) {{
    clock();
    for (let left = {repeats}; left > 0; left--) work();
    clock();
  }}
}}
"""


class Case(NamedTuple):
    name: str
    ours: str
    plain: str


def read_table() -> tuple[dict[str, tuple[str, str]], list[Case]]:
    """The inputs by name, and the cases."""
    inputs, cases, heading = {}, [], ""
    for line in re.sub(r"\n +", " ", TABLE.read_text(encoding="utf-8")).splitlines():
        if line.startswith("[") and " :: " not in line:
            heading = line.strip("[]")
        elif line and not line.startswith("#"):
            ours, plain = map(str.strip, line.split(" :: "))
            plain = plain.replace(" ;; ", "\n")
            if heading == "inputs":
                inputs[plain.split()[0]] = (f"const {ours};", plain)
            elif " of " in heading:
                loop = heading.replace(" of ", " in ")
                cases.append(
                    Case(ours, f"for (const {heading}) {{ {ours}; }}", f"for {loop}: {plain}")
                )
            else:
                cases.append(Case(ours, ours, plain))
    return inputs, cases


@cache
def sample_rows(size: int) -> list[dict[str, Any]]:
    chance = random.Random(size)
    return [
        {
            "id": number,
            "name": "".join(chance.choices("abcdefghilmnoprstu", k=8)).title(),
            "city": chance.choice(["Oslo", "Lima", "Pune", "Kyiv", "Accra"]),
            "price": chance.randrange(1, 10**6) / 100,
            "day": f"2024-{chance.randint(1, 12):02}-{chance.randint(1, 28):02}T10:20:30Z",
            "tags": chance.sample(["new", "sale", "bulk"], 2),
        }
        for number in range(size)
    ]


def needed(inputs: dict[str, tuple[str, str]], code: str) -> list[tuple[str, str]]:
    """The inputs that `code` leads to, in the order of the table."""
    found: list[tuple[str, str]] = []
    for name, definitions in reversed(inputs.items()):
        if re.search(rf"(?<!\w)(?<!\w\.){name}\b", code):
            found.insert(0, definitions)
            code += " ".join(definitions)
    return found


class Bench:
    """The program calls `clock` before and after each round, and Python has its turn in between."""

    def __init__(self, inputs: dict[str, tuple[str, str]]) -> None:
        self.inputs = inputs
        self.ours: list[float] = []
        self.plain: list[float] = []
        self.started, self.repeats, self.timer = 0.0, 1, timeit.Timer()
        host = submilli.Package("@bench/host", "The clock and the data.")

        @host.function(capability=None)
        def clock() -> None:
            if self.started:
                self.ours.append(time.process_time() - self.started)
                self.plain.append(self.timer.timeit(self.repeats))
            self.started = 0.0 if self.started else time.process_time()

        @host.function(capability=None)
        def sample(size: int) -> str:
            return json.dumps(sample_rows(size))

        limits = submilli.Limits(fuel=10**10, memory=200 * 2**20)  # Every round's log is kept.
        self.runtime = submilli.Runtime(packages=[host], limits=limits)

    def per_item(self, case: Case, size: int) -> tuple[float, float]:
        """Our seconds and Python's."""
        inputs = needed(self.inputs, case.ours + " " + case.plain)
        self.ours, self.plain, self.started = [], [], 0.0
        self.repeats = max(ITEMS_PER_SAMPLE // size, 1)
        declared = " ".join(ours for ours, _ in inputs)
        used = [name for name in MODULES if f"{name}." in declared + case.ours]
        source = PROGRAM.format(
            imports=" ".join(f'import * as {name} from "submilli:{name}";' for name in used),
            size=size,
            inputs=declared,
            body=case.ours,
            rounds=ROUNDS,
            repeats=self.repeats,
        )
        with tempfile.TemporaryDirectory() as root, contextlib.chdir(root):
            names = {"n": size, "sample": sample_rows}
            exec("\n".join([PYTHON_IMPORTS, *(plain for _, plain in inputs)]), names)
            self.timer = timeit.Timer(case.plain, "gc.enable()", time.process_time, names)
            self.runtime.run(source, root=root).raise_for_error()
        items = size * self.repeats
        return min(self.ours) / items, min(self.plain) / items


class Figures(NamedTuple):
    name: str
    ratios: list[float]
    nanoseconds: float
    growth: float

    def cells(self) -> list[str]:
        name = textwrap.shorten(self.name, 90).replace("|", "\\|")
        ratios = [f"{ratio:.1f}x" for ratio in self.ratios]
        return [f"`{name}`", *ratios, f"{self.nanoseconds:,.0f}", f"{self.growth:.1f}"]


def measure(bench: Bench, case: Case) -> Figures:
    times = [bench.per_item(case, size) for size in SIZES]
    middle, largest = times[-2][0], times[-1][0]
    ratios = [ours / plain for ours, plain in times]
    return Figures(case.name, ratios, largest * 1e9, largest / middle)


def main(pattern: str = "") -> None:
    inputs, cases = read_table()
    bench = Bench(inputs)
    rows = [measure(bench, case) for case in cases if re.search(pattern, case.name)]
    rows.sort(key=lambda row: -row.ratios[-1])
    sizes = [f"{size:,} items" for size in SIZES]
    mean = statistics.geometric_mean(row.ratios[-1] for row in rows)
    print(f"{len(rows)} cases take {mean:.1f}x the time of Python (geometric mean, {sizes[-1]}).\n")
    worst = rows if pattern else rows[:WORST]
    steep = [row for row in rows if row.growth > STEEP]
    for title, chosen in (("Worst ratios", worst), ("Faster than linear", steep)):
        print_table([title, *sizes, "ns per item", "Growth"], map(Figures.cells, chosen))


if __name__ == "__main__":
    main(*sys.argv[1:])
