"""Compiles programs under their run's limits, and remembers the latest ones."""

from __future__ import annotations

import threading
from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from submilli.lang.interpret import SourceUnit
from submilli.lang.syntax.diagnostics import Diagnostic
from submilli.lang.syntax.parser import parse
from submilli.lang.syntax.source import Source
from submilli.lang.unwind import MAIN
from submilli.lang.values.meter import Meter
from submilli.packages.linker import Linker, importing_run

FUEL_PER_TOKEN = 4
BYTES_PER_TOKEN = 176

_CACHED_PROGRAMS = 32
_CACHED_CHARACTERS = 16_384

Charge = Callable[[Meter, int], None]


class Program(NamedTuple):
    unit: SourceUnit
    warnings: tuple[Diagnostic, ...]
    bill: list[tuple[Charge, int]]
    """What compiling it cost, step by step, so that a run pays the same when it is remembered."""


class Compiler:
    def __init__(self, linker: Linker) -> None:
        self.linker = linker
        self._cache: dict[tuple[str, str], Program] = {}
        self._lock = threading.Lock()

    def compile(self, source: Source, meter: Meter) -> Program:
        key = source.name, source.text
        if program := self._cache.get(key):
            for charge, amount in program.bill:
                charge(meter, amount)
            return program
        outer = importing_run.set(meter.poll)
        try:
            program = self._compile(source, meter)
        finally:
            importing_run.reset(outer)
        if len(source.text) <= _CACHED_CHARACTERS:
            with self._lock:
                self._cache[key] = program
                if len(self._cache) > _CACHED_PROGRAMS:
                    del self._cache[next(iter(self._cache))]
        return program

    def _compile(self, source: Source, meter: Meter) -> Program:
        bill: list[tuple[Charge, int]] = []

        def pay(charge: Charge, amount: int) -> None:
            bill.append((charge, amount))
            charge(meter, amount)

        linker = self.linker
        linker.require_size(source)
        tree = parse(source, partial(pay, _pay_for_tokens))
        checked, unit = linker.compile(
            source,
            tree,
            linker.tested or MAIN,
            linker.for_program,
            program=True,
            tick=partial(pay, _pay_for_steps),
        )
        return Program(unit, tuple(checked.warnings), bill)


def _pay_for_steps(meter: Meter, fuel: int) -> None:
    meter.spend(fuel)
    meter.poll()


def _pay_for_tokens(meter: Meter, count: int) -> None:
    meter.spend(FUEL_PER_TOKEN * count)
    meter.hold(BYTES_PER_TOKEN * count)
