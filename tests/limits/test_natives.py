"""Every native pays for its work and its memory. A new one is tested by being registered.

Each is called with large values in each position, at growing sizes, and with little fuel, so that
one that works before it pays is caught too. Work is the thread's CPU time beside a loop measured
at the same moment, with a margin of more than ten times, and a failure must repeat.
"""

import time
import tracemalloc
from contextlib import suppress
from itertools import product

import pytest

from submilli.lang.unwind import Unwind
from submilli.lang.values.classes import NativeFunction
from submilli.lang.values.model import UNDEFINED
from submilli.runtime import execution
from tests.limits.registry import MAKERS, all_natives, sample
from tests.servers import Reply, Server, network_to
from tests.support import allowing, run

SIZES = (1 << 14, 1 << 20)
FUEL = 8000
ROUNDS_PER_FUEL = 100
"""Rounds of an empty Python loop that a unit may take. An honest one takes about eight."""
FREE_FUEL = {"built-in": 600, "module": 6000}
SCRATCH_BYTES = 300_000
GROUPS = all_natives()

RECEIVERS = """
import * as fs from "submilli:fs";
import * as http from "submilli:http";
import { Repository } from "submilli:git";

function main() {
  fs.writeText("/file", "ab cd\\n".repeat(20_000));
  const zoned = Temporal.ZonedDateTime.from("2024-03-01T12:00[Europe/Paris]");
  const date = zoned.toPlainDate();
  return [
    (x: unknown) => x, 1.5, true, new Error("e"), new AggregateError([]), new Date(0), /\\s|(é)/g,
    new TextEncoder(), new TextDecoder(), new URL("https://a.test/"), new URLSearchParams("a=1"),
    new Intl.Collator(), new Intl.NumberFormat(), new Intl.DateTimeFormat(),
    new Intl.ListFormat(), new Intl.PluralRules(), new Intl.RelativeTimeFormat(),
    zoned, zoned.toInstant(), zoned.toPlainTime(), zoned.toPlainDateTime(), date.until(date),
    date, date.toPlainYearMonth(), date.toPlainMonthDay(),
    fs.writer("/written"), Repository.init("/repo"),
    http.get("https://a.test/"), http.download("https://a.test/", "/downloaded"),
  ];
}
"""
CAPABILITIES = (
    *("fs.read", "fs.write", "fs.stat", "fs.list", "http.get", "http.download"),
    *("git.init", "git.commit", "session.read", "session.write", "session.list"),
)


def seconds_per_round():
    began = time.thread_time()
    for _ in range(100_000):
        pass
    return (time.thread_time() - began) / 100_000


class Prober:
    def __init__(self, live_run, small):
        self.run = live_run
        self.small = small
        self.round = seconds_per_round()

    def receivers(self, native):
        """A value, or in a list the name of a large one."""
        if native.receiver is None:
            return [UNDEFINED]
        kinds = [*MAKERS, "iterator", "embeddings"]
        large = [[k] for k in kinds if isinstance(sample(k, SIZES[0]), native.receiver)]
        found = large or [value for value in self.small if isinstance(value, native.receiver)][:1]
        assert found, f"add a value that {native.label} can be called on to RECEIVERS"
        return found

    def calls(self, native, is_module):
        positions = min(native.function.most, 3)
        fillers = ["/file", 1.0] if is_module else ["a", 1.0, self.small[0]]
        receivers = self.receivers(native)
        for this, filler in product(receivers, fillers if positions else fillers[:1]):
            yield this, filler
            if positions > 1:
                yield this, filler, filler
        for this in receivers[:1]:
            for kind in MAKERS if positions else ():
                yield this, [kind], [kind], 1.0
                if positions > 1:
                    yield this, fillers[0], [kind]
                    yield this, [kind], fillers[-1]

    def attempt(self, native, call, size):
        """The fuel and the bytes that it was charged, and its real seconds and bytes."""
        this, *args = (sample(v[0], size) if type(v) is list else v for v in call)
        meter = self.run.meter
        meter.__init__(FUEL, 1 << 30, 60)
        self.run.console.clear()
        tracemalloc.clear_traces()
        result, began = [], time.thread_time()
        with suppress(Unwind):
            result.append(native.function.invoke(self.run, this, args))
        seconds = time.thread_time() - began
        with_result, peak = tracemalloc.get_traced_memory()
        result.clear()
        # For a moment it may also hold a working copy of what it was given.
        real = max(with_result - tracemalloc.get_traced_memory()[0], peak - size)
        return FUEL - meter.fuel_left, meter.peak_memory, seconds, real

    def fault(self, native, call, size, free_fuel):
        fuel, charged, seconds, _ = self.attempt(native, call, size)
        if seconds > (fuel + free_fuel) * ROUNDS_PER_FUEL * self.round:
            return f"{seconds * 1000:.1f} ms for {fuel} fuel"
        # Allocating takes time, so a call this quick has no memory to trace.
        if size < SIZES[-1] or seconds < 500 * self.round:
            return None
        tracemalloc.start()
        try:
            _, charged, _, real = self.attempt(native, call, size)
        finally:
            tracemalloc.stop()
        return f"{real} bytes for {charged}" if real > 2 * charged + SCRATCH_BYTES else None

    def faults(self, native):
        is_module = native.function.implementation.__module__.startswith("submilli.stdlib")
        free_fuel = FREE_FUEL["module" if is_module else "built-in"]
        for call, size in product(self.calls(native, is_module), SIZES):
            for _ in range(3):  # The first call may also import a module.
                if not (fault := self.fault(native, call, size, free_fuel)):
                    break
                self.round = seconds_per_round()
            else:
                yield f"{native.label}{[v for v in call if v is not UNDEFINED]} at {size}: {fault}"


@pytest.fixture(scope="module")
def server():
    with Server(lambda request: Reply(b"[" + b"{}," * 100_000 + b"1]")) as started:
        yield started


@pytest.fixture
def faults_of(server, monkeypatch):
    """Probes inside a live run, in the place of rendering its result."""

    def probe(natives):
        faults = []

        def render(live_run, small):
            prober = Prober(live_run, small)
            faults.extend(fault for native in natives for fault in prober.faults(native))

        monkeypatch.setattr(execution, "render", render)
        identity = {"identity": {"name": "Test", "email": "test@example.invalid"}}
        blueprint = allowing(*CAPABILITIES, vfs="per_session", git=identity)
        run(RECEIVERS, blueprint, network=network_to(server), deps=[]).raise_for_error()
        return faults

    return probe


@pytest.mark.parametrize("group", GROUPS)
def test_natives_pay_for_what_they_do(group, faults_of):
    faults = faults_of(GROUPS[group])
    assert not faults, "\n".join(faults)


@pytest.mark.parametrize(
    ("unpaid", "sign"),
    [
        (lambda run, text: type(text) is str and float(sum(map(ord, text))), "ms for"),
        (lambda run, text: type(text) is str and text + "!", "bytes for"),
    ],
)
def test_a_native_that_does_not_pay_is_found(unpaid, sign, faults_of):
    planted = GROUPS["global"][0]._replace(function=NativeFunction("unpaid", unpaid))
    assert sign in "".join(faults_of([planted]))
