"""The state of one thread's work on types: its depth, its allowance and what is under way.

Types are shared between threads and resolved on first use without locks. So a mark such as "this
alias is being resolved" lives here, and a type changes only by gaining a finished result.
"""

from __future__ import annotations

from collections.abc import Callable, Hashable
from contextvars import ContextVar
from typing import TYPE_CHECKING, Protocol, TypeVar, TypeVarTuple

from submilli.lang.deep import Stack

if TYPE_CHECKING:
    from submilli.lang.check.typesystem.home import Home
    from submilli.lang.check.typesystem.model import ObjectType, Type

T = TypeVar("T")
Args = TypeVarTuple("Args")

FUEL_PER_STEP = 8
_STEPS_PER_TICK = 256
_FREE_SHARE = 4
"""Steps depend on what earlier runs left in shared caches, so an ordinary program pays for none:
only those past this fraction of the allowance are charged."""
_BASE_ALLOWANCE = 200_000
_MAX_STORED = 1_500_000
_FRAMES_PER_STEP = 12
_STEPS_PER_NEST = 8
"""The stack is minded once for this many levels."""
_MAX_DEPTH = 20_000
"""In steps. It bounds the threads that one check may hold."""


class TooComplex(Exception):
    """A type expands without end, or past what any real program needs."""


class Globals(Protocol):
    def interface(self, name: str) -> ObjectType:
        """A global interface, such as `Array` or `String`."""

    def utility(self, name: str, *arguments: Type) -> Type:
        """An instance of a global alias, such as `Omit`."""


class Work:
    __slots__ = (
        "allowance",
        "assumed",
        "comparing",
        "depth",
        "expansions",
        "globals",
        "resolving",
        "stack",
        "steps",
        "stored",
        "tick",
        "unsettled",
    )

    def __init__(
        self, globals: Globals, tick: Callable[[int], None] | None = None, allowance: int = 0
    ) -> None:
        self.globals = globals
        self.tick = tick
        self.allowance = _BASE_ALLOWANCE + allowance
        self.stack = Stack()
        self.steps = self.unsettled = self.depth = 0
        self.stored = 0
        self.expansions = 0
        """How many conditional types are being evaluated, one inside the other."""
        self.resolving: set[object] = set()
        self.assumed: dict[tuple[Hashable, ...], Home] = {}
        """Comparisons taken to hold until the outermost ends, and the home of each."""
        self.comparing: list[tuple[Type, Type]] = []

    def run(self, job: Callable[[*Args], T], *args: *Args) -> T:
        token = _CURRENT.set(self)
        try:
            return job(*args)
        finally:
            _CURRENT.reset(token)

    def spend(self, steps: int) -> None:
        self.unsettled += steps
        if self.unsettled >= _STEPS_PER_TICK:
            self._settle()

    def store(self, entries: int) -> None:
        """For options or members that are copied, which is quick and yet can fill the memory."""
        self.stored += entries
        if self.stored > _MAX_STORED:
            raise TooComplex

    def _settle(self) -> None:
        ticks, self.unsettled = divmod(self.unsettled, _STEPS_PER_TICK)
        self.steps += ticks * _STEPS_PER_TICK
        if self.tick is not None:  # Even a free step is a moment to look at the deadline.
            is_free = self.steps * _FREE_SHARE <= self.allowance
            self.tick(0 if is_free else ticks * _STEPS_PER_TICK * FUEL_PER_STEP)
        if self.steps > self.allowance:
            raise TooComplex


_CURRENT: ContextVar[Work] = ContextVar("type work")
current = _CURRENT.get


def deeper(job: Callable[[*Args], T], *args: *Args) -> T:
    """One step of a recursion over types: paid for, and safe at any depth."""
    work = current()
    work.spend(1)
    depth = work.depth
    work.depth = depth + 1
    try:
        if depth % _STEPS_PER_NEST:
            return job(*args)
        if depth >= _MAX_DEPTH:
            raise TooComplex
        return work.stack.nest(_STEPS_PER_NEST * _FRAMES_PER_STEP, job, *args)
    finally:
        work.depth = depth


def unless_circular(subject: object, job: Callable[[], T]) -> T | None:
    """Do `job`, or give `None` if it is `subject`'s own job that asks."""
    resolving = current().resolving
    if subject in resolving:
        return None
    resolving.add(subject)
    try:
        return deeper(job)
    finally:
        resolving.discard(subject)
