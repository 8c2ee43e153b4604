"""What cuts a program short, and the trail that it leaves on its way out.

    Unwind           a `BaseException`, so that no broad handler in a library swallows it
    ├── Fatal        ends the run: no guest `catch` or `finally` sees it
    └── Thrown       a guest `throw` (in `values.errors`)

Nothing tracks the current line while a program runs. A node that an `Unwind` passes marks it,
and a call that it leaves turns that mark into a frame.
"""

from __future__ import annotations

from typing import Literal, NamedTuple, Protocol

MAIN = "main"
"""The owner of the program's own code. Every other owner is a Package's name."""

MAX_FRAMES = 12

FatalKind = Literal[
    "fuel_exhausted",
    "timeout",
    "memory_exhausted",
    "stack_exhausted",
    "cancelled",
    "internal_error",
]


class Site(Protocol):
    """A place in the source: any syntax node."""

    @property
    def start(self) -> int: ...


class Routine(Protocol):
    """A guest function, or the top level of a module."""

    @property
    def owner(self) -> str: ...

    def describe(self, site: Site | None) -> Location: ...


class Location(NamedTuple):
    function: str
    file: str
    line: int
    column: int
    owner: str

    def __str__(self) -> str:
        return f"{self.function} ({self.file}:{self.line}:{self.column})"


Trace = list[tuple[Routine, Site | None]]


class Unwind(BaseException):
    site: Site | None = None
    """Where it is in the innermost function that it has not left yet."""
    trace: Trace
    """The functions that it has left, innermost first."""

    def mark(self, site: Site | None) -> None:
        if self.site is None:
            self.site = site

    def leave(self, routine: Routine, call: Site | None = None) -> None:
        """Record that it left `routine`, which was called at `call`."""
        trace = self.trace
        if self.site is None and call is not None and not trace:  # It failed on the way in.
            self.site = call
            return
        # However deep the stack, keep the line at which the program itself was.
        if len(trace) < MAX_FRAMES or (
            routine.owner == MAIN and all(earlier.owner != MAIN for earlier, _ in trace)
        ):
            trace.append((routine, self.site))
        self.site = call


def locations(trace: Trace) -> list[Location]:
    return [routine.describe(site) for routine, site in trace]


class Fatal(Unwind):
    def __init__(self, kind: FatalKind, message: str, site: Site | None = None) -> None:
        super().__init__(message)
        self.kind = kind
        self.message = message
        self.site = site
        self.trace = []
