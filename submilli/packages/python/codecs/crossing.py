"""The depth and the memory of values on their way across the boundary."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, TypeVar

from submilli.lang.values.errors import range_error
from submilli.lang.values.model import MAX_DEPTH
from submilli.lang.values.run import Run

T = TypeVar("T")

_FRAMES_PER_LEVEL = 24


class Crossing:
    """One for each run, in its cache."""

    depth = 0
    held = 0
    """Bytes of the host's own objects, which the memory count cannot look into."""

    def hold(self, run: Run, size: int) -> None:
        run.meter.hold(size)
        self.held += size

    def release_to(self, run: Run, level: int) -> None:
        run.meter.release(self.held - level)
        self.held = level


def descend(run: Run, convert: Callable[[Run, Any], T], value: object) -> T:
    crossing = run.cache(Crossing)
    if crossing.depth >= MAX_DEPTH:
        raise range_error(f"The value is circular, or nested more than {MAX_DEPTH} levels deep")
    crossing.depth += 1
    try:
        return run.stack.nest(_FRAMES_PER_LEVEL, convert, run, value)
    finally:
        crossing.depth -= 1
