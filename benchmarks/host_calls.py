"""What it costs to call a Python function from a program, and to hand records back.

Run it with `python -m benchmarks.host_calls`. Each figure is the median of interleaved rounds, by
the wall clock, since Monty works in a subprocess. The cost of a call is that of a loop that makes
it, less the same loop without it.
"""

import importlib.util
import json
import statistics
import time
from collections.abc import Callable
from contextlib import ExitStack
from dataclasses import dataclass
from functools import partial
from typing import TypedDict

import submilli

ROUNDS = 21
CALLS = 2_000
RECORDS = 10_000
IMPORTS = 'import { credit, reserve, orders, objects } from "@shop/api";'
TERMS = {  # Each is both TypeScript and Python.
    "no call": "i",
    "two scalars": 'credit("cus_1", i)',
    "a small object": 'reserve({"sku": "A-1", "count": i})["count"]',
}

BLUEPRINT = """
name: bench
packages: ["@shop/api"]
permissions:
  main:
  - {capability: shop/credit, filter: cents < 10000, action: allow}
  - {capability: shop/reserve, filter: line.count < 10000, action: allow}
  - {capability: shop/orders, action: allow}
"""


class Order(TypedDict):
    id: str
    customer: str
    status: str
    cents: int
    note: str


@dataclass
class OrderObject:
    id: str
    customer: str
    status: str
    cents: int
    note: str


ORDERS = [
    Order(id=f"ord_{n}", customer=f"cus_{n % 200}", status="paid", cents=n, note=f"café door {n}")
    for n in range(RECORDS)
]
OBJECTS = [OrderObject(**order) for order in ORDERS]

shop = submilli.Package("@shop/api", "A shop.")


@shop.function(capability="shop/credit")
def credit(key: str, cents: int) -> int:
    return cents


class Line(TypedDict):
    sku: str
    count: int


@shop.function(capability="shop/reserve")
def reserve(line: Line) -> Line:
    return line


@shop.function(capability="shop/orders")
def orders() -> list[Order]:
    return ORDERS


@shop.function(capability="shop/orders")
def objects() -> list[OrderObject]:
    return OBJECTS


Case = Callable[[], object]


def own_cases() -> dict[str, Case]:
    runtime = submilli.Runtime(submilli.Blueprint.parse(BLUEPRINT), packages=[shop])

    def case(body: str) -> Case:
        source = f"{IMPORTS} function main() {{ {body} }}"
        return lambda: runtime.run(source).raise_for_error()

    loop = f"let sum = 0; for (let i = 0; i < {CALLS}; i++) sum += "
    loops = {name: case(loop + term) for name, term in TERMS.items()}
    return {**loops, "dicts": case("orders()"), "objects": case("objects()")}


def monty_cases(stack: ExitStack) -> dict[str, Case]:
    if importlib.util.find_spec("pydantic_monty") is None:
        return {}
    pool = stack.enter_context(importlib.import_module("pydantic_monty").Monty())

    def run(term: str) -> object:
        source = f"total = 0\nfor i in range({CALLS}):\n    total += {term}"
        with pool.checkout(limits={"max_suspensions": 2 * CALLS}) as session:
            return session.feed_run(source, external_lookup={"credit": credit, "reserve": reserve})

    return {f"monty {name}": partial(run, term) for name, term in TERMS.items()}


def median_seconds(cases: dict[str, Case]) -> dict[str, float]:
    times: dict[str, list[float]] = {name: [] for name in cases}
    for _ in range(ROUNDS):
        for name, case in cases.items():
            start = time.perf_counter()
            case()
            times[name].append(time.perf_counter() - start)
    return {name: statistics.median(taken) for name, taken in times.items()}


def main() -> None:
    with ExitStack() as stack:
        round_trip = {"json": lambda: json.loads(json.dumps(ORDERS))}
        seconds = median_seconds(own_cases() | monty_cases(stack) | round_trip)
    for name in list(TERMS)[1:]:
        ours = (seconds[name] - seconds["no call"]) / CALLS
        print(f"a gated call with {name}: {ours * 1e6:.1f} µs")
        if f"monty {name}" in seconds:
            theirs = (seconds[f"monty {name}"] - seconds["monty no call"]) / CALLS
            print(f"  Monty's host call: {theirs * 1e6:.1f} µs, {theirs / ours:.1f}x as long")
    print(f"{RECORDS:,} records through json.dumps and json.loads: {seconds['json'] * 1e3:.1f} ms")
    for kind in ("dicts", "objects"):
        ratio = seconds[kind] / seconds["json"]
        print(f"  returned as {kind}: {seconds[kind] * 1e3:.1f} ms, {ratio:.2f}x as long")


if __name__ == "__main__":
    main()
