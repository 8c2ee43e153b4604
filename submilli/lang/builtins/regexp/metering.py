"""Runs the engine within a run's limits.

The engine counts nothing and can only be given a timeout. So a search pays a fixed price for the
text that it covers, and only one that takes far longer than that price allows also pays for its
time: fuel repeats exactly unless a pattern backtracks heavily. A search that times out starts
again with more time, once the meter has been asked about fuel, memory, deadline and cancellation.
"""

from __future__ import annotations

import math
from collections.abc import Callable, Iterator
from itertools import islice, pairwise
from time import perf_counter, thread_time
from typing import TYPE_CHECKING

from submilli.lang.builtins.regexp.program import SCRATCH_BYTES, WINDOW, Program

if TYPE_CHECKING:
    from regex import Match

    from submilli.lang.values.run import Run

    Found = Match[str] | None
    Attempt = Callable[..., Found]

_BATCH = 128
_PER_SEARCH = 6  # Fuel, on top of a unit for every eight characters.
_GRACE, _PER_CHARACTER = 25e-6, 400e-9  # The seconds which that price covers.
_SECONDS_PER_FUEL = 100e-9
_BYTES_PER_SECOND = 2e9  # The fastest that backtracking space was seen to fill.
_SCRATCH_SECONDS = SCRATCH_BYTES / _BYTES_PER_SECOND
_FIRST_SECONDS = 0.002
_UNWATCHED_SECONDS = 0.25


def _first_timeout(program: Program, length: int) -> float:
    return _FIRST_SECONDS if length * program.stack <= SCRATCH_BYTES else _SCRATCH_SECONDS


def _covered(program: Program, text: str, start: int, match: Match[str] | None) -> int:
    """How many characters a search went over."""
    if match is not None:
        return match.end() - start
    return 0 if program.fixed else len(text) - start


def search(run: Run, program: Program, text: str, start: int, paid: bool = False) -> Found:
    """The first match from `start`. `paid` leaves the fixed price to the caller."""
    length = len(text)
    if length <= program.shallow_length:
        attempt, timeout = program.attempt, _FIRST_SECONDS
    else:
        engine = program.engine_for(run, length)
        attempt = engine.match if program.sticky else engine.search
        timeout = _first_timeout(program, length)
    began = perf_counter()
    try:
        # The first `False` keeps the interpreter lock: getting it back can outlast the match.
        match = attempt(text, start, None, False, False, timeout)
        seconds = perf_counter() - began
    except TimeoutError:
        match, seconds = None, math.inf
    if seconds > _GRACE and seconds > _allowance(_covered(program, text, start, match)):
        # The thread may only have been kept waiting. The second try reads its own clock.
        match = _SlowSearch(run, program, text, start).finish()
    if not paid:
        meter = run.meter
        characters = match.end() - start if match else 0 if program.fixed else length - start
        meter.fuel -= _PER_SEARCH + (characters >> 3)
        if meter.fuel < 0:
            meter.refill()
    return match


def _allowance(characters: int) -> float:
    """The seconds that the fixed price of going over `characters` covers."""
    return _GRACE + _PER_CHARACTER * characters


def search_all(run: Run, program: Program, text: str, start: int) -> Iterator[list[Match[str]]]:
    """Every match from `start`, in batches, as the `g` flag finds them."""
    count = _BATCH if program.group_count < 32 else 1
    while start <= len(text):
        matches = _in_bulk(run, program, text, start, count)
        if matches is None:
            matches = _one_by_one(run, program, text, start, count)
        end = _next_start(matches[-1]) if len(matches) == count else len(text) + 1
        each = _PER_SEARCH if program.nullable or program.sticky else 2
        run.meter.spend(3 * _PER_SEARCH + each * len(matches) + (end - start >> 3))
        start = end
        if matches:
            yield matches


def _next_start(match: Match[str]) -> int:
    start, end = match.span()
    return end + (start == end)


def _in_bulk(
    run: Run, program: Program, text: str, start: int, count: int
) -> list[Match[str]] | None:
    """`None` if the matches are slow to find, or the engine would find others than JavaScript."""
    if program.nullable or program.sticky:
        return None
    engine, timeout = program.engine_for(run, len(text)), _first_timeout(program, len(text))
    began = perf_counter()
    try:
        found = engine.finditer(text, start, None, False, False, False, timeout)
        matches = list(islice(found, count))
    except TimeoutError:
        return None
    end = matches[-1].end() if len(matches) == count else len(text)
    return matches if perf_counter() - began <= _allowance(end - start) else None


def _one_by_one(run: Run, program: Program, text: str, start: int, count: int) -> list[Match[str]]:
    matches: list[Match[str]] = []
    while len(matches) < count and start <= len(text):
        match = search(run, program, text, start, paid=True)
        if match is None:
            break
        matches.append(match)
        start = _next_start(match)
    return matches


def is_simple(program: Program, text: str) -> bool:
    """Whether `cut` serves: one call of the engine, whose result fits the scratch space."""
    return len(text) <= program.simple_length and (not program.unicode or text.isascii())


def cut(run: Run, program: Program, text: str, *, between: bool) -> list[str]:
    """The text of every match, or else the text between them."""
    began = perf_counter()
    try:
        if between:
            parts = program.engine.split(text, 0, False, _FIRST_SECONDS)
        else:
            parts = program.engine.findall(text, 0, None, False, False, _FIRST_SECONDS)
        prompt = perf_counter() - began <= _GRACE + _PER_CHARACTER * len(text)
    except TimeoutError:
        prompt = False
    if not prompt:
        matches = _one_by_one(run, program, text, 0, len(text))
        edges = [0, *(edge for match in matches for edge in match.span()), len(text)]
        parts = [text[start:end] for start, end in pairwise(edges)][(not between) :: 2]
    run.meter.spend(_PER_SEARCH + len(parts) + (len(text) >> 3))
    return parts


class _SlowSearch:
    def __init__(self, run: Run, program: Program, text: str, start: int) -> None:
        self._run = run
        self._program = program
        self._text = text
        self._start = start
        self._worst_space = program.stack * (len(text) + 1)
        self._allowed = _allowance(len(text) - start)
        self._timeout = _SCRATCH_SECONDS
        self._seconds = 0.0
        self._settled = 0.0
        self._space = SCRATCH_BYTES

    def finish(self) -> Found:
        run, program, text = self._run, self._program, self._text
        engine = program.engine_for(run, len(text))
        attempt = engine.match if program.sticky else engine.search
        if self._worst_space <= max(run.meter.free_memory(0), SCRATCH_BYTES):
            self._worst_space = 0.0
            self._timeout = min(_FIRST_SECONDS + self._allowed, _UNWATCHED_SECONDS)
            match = self._persist(attempt, self._start)
        elif program.fixed:
            match = self._persist(attempt, self._start)
        else:
            start = self._find_start()
            match = None if start is None else self._persist(engine.match, start)
        self._allowed = _allowance(_covered(program, text, self._start, match))
        self._pay_for_time()
        return match

    def _find_start(self) -> int | None:
        """Try a few places at a time: short tries cannot fill much space, whatever the text."""
        window = self._program.engine_for(self._run, len(self._text), windowed=True)
        for start in range(self._start, len(self._text) + 1, WINDOW):
            skipped = self._persist(window.match, start)
            if skipped is not None:
                return skipped.end()
        return None

    def _persist(self, attempt: Attempt, start: int) -> Found:
        meter = self._run.meter
        while True:
            meter.poll()
            affordable = self._allowed + meter.spare_seconds + _SECONDS_PER_FUEL * meter.fuel_left
            timeout = min(self._timeout, affordable, meter.time_left() + _FIRST_SECONDS)
            self._reserve(int(min(self._worst_space, timeout * _BYTES_PER_SECOND)))
            try:
                if timeout > _UNWATCHED_SECONDS:
                    return self._watch(attempt, start, timeout)
                return self._timed(attempt, start, timeout)
            except TimeoutError:
                self._timeout *= 2
                self._pay_for_time()

    def _reserve(self, space: int) -> None:
        if space > self._space:
            self._space = space
            meter = self._run.meter
            if meter.free_memory(space) < space:  # Asking costs no fuel, unlike allocating.
                meter.allocate(space)

    def _timed(self, attempt: Attempt, start: int, timeout: float) -> Found:
        began = thread_time()
        try:
            return attempt(self._text, start, None, timeout > 2 * _FIRST_SECONDS, False, timeout)
        finally:
            self._seconds += thread_time() - began

    def _watch(self, attempt: Attempt, start: int, timeout: float) -> Found:
        """Wait for a try on another thread, which a cancelled run leaves to its timeout."""
        from concurrent.futures import ThreadPoolExecutor, wait

        executor = ThreadPoolExecutor(1, "submilli-regexp")
        outcome = executor.submit(self._timed, attempt, start, timeout)
        executor.shutdown(wait=False)
        while not wait([outcome], 0.02).done:
            self._run.meter.poll()
        executor.shutdown()
        return outcome.result()

    def _pay_for_time(self) -> None:
        meter = self._run.meter
        due = self._seconds - self._allowed - self._settled
        if due > 0:
            self._settled += due
            forgiven = min(due, meter.spare_seconds)
            meter.spare_seconds -= forgiven
            meter.spend(int((due - forgiven) / _SECONDS_PER_FUEL))
