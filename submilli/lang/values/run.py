"""One object carries a run's state."""

from __future__ import annotations

import sys
from collections.abc import Callable
from types import FrameType
from typing import TypeVar, TypeVarTuple

from submilli.lang.deep import Stack
from submilli.lang.unwind import MAIN, Site, Unwind
from submilli.lang.values import census
from submilli.lang.values.errors import Thrown, describe, type_error
from submilli.lang.values.meter import ITEM_BYTES, STRING_BYTES, Meter
from submilli.lang.values.model import Function, Value

T = TypeVar("T")
Args = TypeVarTuple("Args")

NATIVE_FRAMES = 24
"""The most Python frames that a native may be deep in when it uses `Run.call`."""


class Run:
    __slots__ = (
        "_caches",
        "_entry",
        "at_end",
        "console",
        "frozen",
        "meter",
        "on_log",
        "owner",
        "owners",
        "roots",
        "site",
        "stack",
    )

    def __init__(self, meter: Meter, max_calls: int) -> None:
        self.meter = meter
        self.stack = Stack(max_calls)
        self.console: list[str] = []
        """Host text, a line each."""
        self.on_log: Callable[[str], None] | None = None
        self.owner = MAIN
        """Whose code is innermost on the stack."""
        self.owners = [MAIN]
        """The owners on the stack, outermost first, with no two neighbours the same."""
        self.site: Site | None = None
        """The program's latest call out of its own code, for the record of gated calls."""
        self.frozen: dict[int, Value] = {}
        """By `id`: a `dict` or `list` has no room for a flag."""
        self.roots: list[object] = []
        """What the run holds apart from its stack, such as the variables of modules."""
        self.at_end: list[Callable[[], None]] = []
        """Called once no guest code can run any more."""
        self._entry: FrameType | None = None
        self._caches: dict[type, Value] = {}

    def enter(self, work: Callable[[*Args], T], *args: *Args) -> T:
        """Do the run's work. Memory is counted in the frames below this one."""
        self._entry = sys._getframe()
        self.meter.census = self._count_memory
        self.stack.interrupted = self.meter.cancel
        try:
            return work(*args)
        finally:
            self._entry = self.meter.census = self.stack.interrupted = None
            while self.at_end:
                self.at_end.pop()()
            self.roots.clear()
            self.frozen.clear()
            self._caches.clear()

    # CPython allocates frames in chunks, and a hot call at a chunk's edge maps and unmaps one each
    # time, which is ten times slower. One oversized frame gets a chunk with room for the whole run.
    enter.__code__ = enter.__code__.replace(co_stacksize=70_000)

    # Calls

    def call(self, function: Value, this: Value, *args: Value) -> Value:
        """Call any value once."""
        self.meter.spend(1)
        return self.stack.nest(NATIVE_FRAMES, require_function(function).invoke, self, this, args)

    def callback(self, function: Value, count: int, frames: int = 8) -> Callable[..., Value]:
        """A quick way to call `function` many times with exactly `count` arguments.

        Each call pays its own fuel. `frames` bounds the caller's own depth in Python frames.
        """
        return require_function(function).callback(self, count, frames)

    def on_behalf_of(self, owner: str, work: Callable[[*Args], T], *args: *Args) -> T:
        outer = self.owner
        if owner == outer:
            return work(*args)
        site, self.owner = self.site, owner
        self.owners.append(owner)
        try:
            return work(*args)
        except Thrown as thrown:
            if outer == MAIN:
                self.conceal(thrown)
            raise
        finally:
            self.owners.pop()
            self.site, self.owner = site, outer

    def conceal(self, thrown: Thrown) -> None:
        """Take out of what a Package throws whatever the program must not read."""

    def at(self, site: Site, operation: Callable[[Run, *Args], T], *args: *Args) -> T:
        """Apply a generic operation for the node at `site`."""
        try:
            return operation(self, *args)
        except Unwind as error:
            error.mark(site)
            raise

    # State

    def log(self, line: str) -> None:
        """Add one line of host text to the console."""
        size = len(line) if line.isascii() else 4 * len(line)
        self.meter.hold(STRING_BYTES + ITEM_BYTES + size)
        self.console.append(line)
        if self.on_log is not None:
            self.on_log(line)

    def cache(self, kind: type[T]) -> T:
        """The run's one `kind()`, which must bound its own size: it is not counted."""
        found: T | None = self._caches.get(kind)
        if found is None:
            found = self._caches[kind] = kind()
        return found

    def freeze(self, value: Value) -> None:
        self.meter.allocate(128)
        self.frozen[id(value)] = value

    def require_mutable(self, value: Value) -> None:
        if id(value) in self.frozen:
            kind = "array" if isinstance(value, list) else "object"
            raise type_error(f"Cannot change a frozen {kind}")

    def _count_memory(self, cap: int) -> tuple[int, int]:
        self._forget_dead_frozen()
        roots = census.frame_values([sys._getframe(1), *self.stack.waiting], self._entry)
        roots += self.roots, self.frozen
        return census.count(roots, cap)

    def _forget_dead_frozen(self) -> None:
        frozen = self.frozen
        # Newest first: an object is usually frozen after its parts, and frees them.
        for key in reversed(list(frozen)):
            if sys.getrefcount(frozen[key]) <= 2:  # The table's reference and the argument.
                del frozen[key]


def require_function(value: Value) -> Function:
    if isinstance(value, Function):
        return value
    raise type_error(f"{describe(value)} is not a function")
