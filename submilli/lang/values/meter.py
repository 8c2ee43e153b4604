"""Fuel, the deadline and memory.

Hot code only subtracts from `fuel` or `room` and tests the sign. Both are handed out in slices, and
everything slow (the clock, cancellation, counting live memory) happens when a slice runs out.
"""

from __future__ import annotations

import gc
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from submilli.lang.unwind import Fatal, Site

FUEL_SLICE = 1_000
MEMORY_SLICE = 1 << 17

_SPARE_SECONDS = 0.02
"""Work that is paid for by the clock gets this much free, so that jitter costs no fuel."""

STRING_BYTES = 56
ARRAY_BYTES = 72
ITEM_BYTES = 32  # A slot's price includes a boxed float, so arithmetic and stores are free.
OBJECT_BYTES = 128
KEY_BYTES = 44

BYTES_PER_FUEL = 256
"""Allocating costs fuel too, at about the speed of copying memory."""

LARGE = 4096
"""From this many bytes, a copy is worth watching."""
_MOST_WATCHED = 3
_PROBE: tuple[object, int] = ([], 0)
_ONLY_WATCHED = sys.getrefcount(_PROBE[0])

Census = Callable[[int], tuple[int, int]]
"""Given a cap at which it may stop, counts the live bytes and the fuel that this costs."""


class Meter:
    __slots__ = (
        "_fuel_granted",
        "_headroom",
        "_held",
        "_live",
        "_peak",
        "_room_granted",
        "_watched",
        "cancelled",
        "census",
        "deadline",
        "fuel",
        "fuel_limit",
        "memory_limit",
        "room",
        "spare_seconds",
        "timeout",
    )

    def __init__(self, fuel: int, memory: int, timeout: float) -> None:
        self.fuel_limit = fuel
        self.memory_limit = memory
        self.timeout = timeout
        self.deadline = time.monotonic() + timeout
        self.cancelled = False
        self.spare_seconds = _SPARE_SECONDS
        self.census: Census | None = None
        self.fuel = self._fuel_granted = min(fuel, FUEL_SLICE)
        self.room = self._room_granted = min(memory, MEMORY_SLICE)
        self._headroom = memory  # Bytes that may be allocated before the next count.
        self._live = 0  # The last count, plus what was allocated since.
        self._held = 0
        self._peak = 0
        self._watched: list[tuple[object, int]] = []

    # Fuel and time

    def spend(self, units: int) -> None:
        """Pay for work. A unit is about one loop iteration or one element."""
        self.fuel -= units
        if self.fuel < 0:
            self.refill()

    def scan(self, length: int) -> None:
        """Pay for one pass at C speed over `length` characters or bytes."""
        self.fuel -= length >> 6
        if self.fuel < 0:
            self.refill()

    def refill(self, site: Site | None = None) -> None:
        left = self.fuel_left
        if left < 0:
            message = f"the fuel limit of {self.fuel_limit:,} was used up"
            raise Fatal("fuel_exhausted", message, site)
        self.poll(site)
        grant = min(left, FUEL_SLICE)
        self._fuel_granted += grant - self.fuel
        self.fuel = grant

    def poll(self, site: Site | None = None) -> None:
        """End the run if it was cancelled or is out of time."""
        if self.cancelled:
            raise Fatal("cancelled", "the run was cancelled", site)
        if time.monotonic() > self.deadline:
            raise Fatal("timeout", f"the time limit of {self.timeout:g} s was passed", site)

    def cancel(self) -> None:
        """Safe from any thread."""
        self.cancelled = True

    @property
    def fuel_left(self) -> int:
        return self.fuel_limit - self._fuel_granted + self.fuel

    @property
    def fuel_used(self) -> int:
        return self.fuel_limit - max(self.fuel_left, 0)

    def time_left(self) -> float:
        return max(self.deadline - time.monotonic(), 0.0)

    @contextmanager
    def paused(self) -> Iterator[None]:
        """Stop the clock, while a person is asked."""
        left = self.deadline - time.monotonic()
        self.deadline = float("inf")
        try:
            yield
        finally:
            self.deadline = time.monotonic() + left

    # Memory

    def allocate(self, size: int) -> None:
        """Pay for `size` bytes that are about to be allocated."""
        self.room -= size
        if self.room < 0:
            self.make_room(size)

    def new_string(self, length: int, ascii: bool = True) -> None:
        size = STRING_BYTES + (length if ascii else 2 * length)
        self.room -= size
        if self.room < 0:
            self.make_room(size)

    def new_array(self, length: int) -> None:
        size = ARRAY_BYTES + ITEM_BYTES * length
        self.room -= size
        if self.room < 0:
            self.make_room(size)

    def new_object(self, keys: int) -> None:
        size = OBJECT_BYTES + KEY_BYTES * keys
        self.room -= size
        if self.room < 0:
            self.make_room(size)

    def watch(self, copy: object, size: int) -> None:
        """Give back the `size` bytes just paid for `copy`, if it is soon dropped.

        A loop of `rest = rest.slice(1)` or `all = [...all, x]` makes garbage far faster than live
        memory can be counted.
        """
        if size < LARGE:
            return
        self._peak = max(self._peak, self._live + self._room_granted - self.room)
        earlier, self._watched = self._watched[-_MOST_WATCHED:], []
        for entry in earlier:
            if sys.getrefcount(entry[0]) > _ONLY_WATCHED:
                self._watched.append(entry)
            else:
                self._live -= entry[1]
                self._headroom += entry[1]
        self._watched.append((copy, size))

    def watched_text(self, text: str) -> str:
        """`text`, which `new_string` has just paid for."""
        self.watch(text, len(text) if text.isascii() else 2 * len(text))
        return text

    def hold(self, size: int) -> None:
        """Pay for memory that no value leads to, until it is released."""
        self.allocate(size)
        self._held += size

    def release(self, size: int) -> None:
        self._held -= size

    def make_room(self, size: int, site: Site | None = None) -> None:
        """Settle the spent slice. `size` is the allocation that overran it, not yet made."""
        allocated = self._room_granted - self.room
        self.room = self._room_granted = 0
        self._headroom -= allocated
        self._live += allocated
        if self._headroom < 0:
            self._recount(size, site)
        self.room = self._room_granted = min(self._headroom, MEMORY_SLICE)
        self.fuel -= allocated // BYTES_PER_FUEL
        if self.fuel < 0:
            self.refill(site)

    def free_memory(self, wanted: int) -> int:
        """Bytes that could be allocated now. Live values are counted only if `wanted` needs it."""
        free = self.memory_limit - self._live - (self._room_granted - self.room)
        if free >= wanted:
            return free
        self.room = self._room_granted = 0
        self._recount(0, None)
        return self.memory_limit - self._live

    def _recount(self, pending: int, site: Site | None) -> None:
        self._watched.clear()  # The count leaves out what is dead, so it is not given back twice.
        limit = self.memory_limit
        live = self._held + pending
        if self.census is not None and live <= limit:
            counted, work = self.census(limit - live)
            live += counted
            self.fuel -= work
        self._peak = max(self._peak, self._live)
        self._live = live
        if live > limit:
            self._headroom = 0
            message = f"the memory limit of {limit:,} bytes was passed"
            raise Fatal("memory_exhausted", message, site)
        # Without a floor, a program that lives near its limit would be counted all the time.
        self._headroom = max(limit - live, limit // 4)
        _collect_cycles(self._headroom)

    @property
    def peak_memory(self) -> int:
        """An upper bound: garbage counts until the limit forces a count of what is live."""
        return min(max(self._peak, self._live + self._room_granted - self.room), self.memory_limit)


_COLLECT_EVERY = 8 << 20
_uncollected = 0


def _collect_cycles(upcoming: int) -> None:
    """Dead cycles that hold big strings are too few objects for Python to collect in time.

    A full collection costs the same under any limit, so tiny limits share one.
    """
    global _uncollected
    _uncollected += upcoming
    if _uncollected >= _COLLECT_EVERY:
        _uncollected = 0
        gc.collect()
