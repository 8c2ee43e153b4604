"""What every codec does."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections import deque
from collections.abc import Iterator, Mapping, Sequence
from itertools import compress, repeat
from operator import is_
from typing import Any, ClassVar, Final

from submilli.lang.values.errors import describe, shorten
from submilli.lang.values.model import Value
from submilli.lang.values.run import Run

Names = Mapping["Codec", str]
"""The name under which each record is declared."""

NOT_SHOWN: Final = object()
"""Stands for a value that was found wrong only once it had become the host's."""

_STEPS_SHOWN = 24


class Mismatch(Exception):
    """A value does not fit its hint."""

    def __init__(self, expected: str, found: object) -> None:
        self.expected = expected
        self.found = found
        self.steps: list[str | int] = []  # Innermost first.
        self.row = 0
        """Which of the values that `encode_all` was given."""

    def within(self, step: str | int) -> Mismatch:
        self.steps.append(step)
        return self

    def path(self, subject: str) -> str:
        steps = (
            f".{shorten(step)}" if isinstance(step, str) else f"[{step}]"
            for step in self.steps[: -_STEPS_SHOWN - 1 : -1]
        )
        return subject + "".join(steps)

    def of_argument(self, subject: str) -> str:
        found = "" if self.found is NOT_SHOWN else f", found {describe(self.found)}"
        return f"{self.path(subject)}: expected {self.expected}{found}"

    def of_result(self) -> str:
        """Without the value, which the host may never have meant a program to see."""
        return f"{self.path('result')}: expected {self.expected}"


class Codec(ABC):
    """Copies values of one hint across the boundary, paying as it goes. Raises `Mismatch`."""

    kind: str = "object"
    """What a filter finds in a field of this hint."""
    is_plain = False
    """Whether the gate can read its Python values as they are, unless a part says otherwise."""
    note: ClassVar[str] = ""
    """What the TypeScript type leaves unsaid."""

    @property
    def parts(self) -> Sequence[Codec]:
        return ()

    @property
    def is_union(self) -> bool:
        return False

    @abstractmethod
    def spell(self, names: Names) -> str:
        """Its TypeScript type."""

    @abstractmethod
    def decode(self, run: Run, value: Value) -> Any:
        """A program's value, for Python. A getter in it may run, once."""

    @abstractmethod
    def encode(self, run: Run, value: Any) -> Value:
        """A Python value, for a program."""

    def encode_all(self, run: Run, values: list[Any]) -> list[Value]:
        """`encode` for a column of values, whose list it may keep. Most do this at C speed."""
        encode = self.encode
        encoded: list[Value] = []
        try:
            for value in values:
                encoded.append(encode(run, value))
        except Mismatch as mismatch:
            mismatch.row = len(encoded)
            raise
        return encoded

    def mismatch(self, found: object) -> Mismatch:
        return Mismatch(shorten(self.spell({}), 200), found)

    def walk(self) -> Iterator[Codec]:
        """Itself and all that it leads to, once each."""
        found, seen = [self], {self}
        for codec in found:
            yield codec
            fresh = [part for part in dict.fromkeys(codec.parts) if part not in seen]
            seen.update(fresh)
            found += fresh


def encode_mixed(run: Run, values: list[Any], codecs: list[Codec]) -> list[Value]:
    """`encode_all` for values that each have their own codec: a column for each codec."""
    encoded: list[Value] = [None] * len(values)
    for codec in dict.fromkeys(codecs):
        rows = list(compress(range(len(values)), map(is_, codecs, repeat(codec))))
        try:
            column = codec.encode_all(run, list(map(values.__getitem__, rows)))
        except Mismatch as mismatch:
            mismatch.row = rows[mismatch.row]
            raise
        exhaust(map(encoded.__setitem__, rows, column))
    return encoded


def exhaust(steps: Iterator[object]) -> None:
    deque(steps, maxlen=0)


def all_of_type(values: list[Any], kind: type) -> bool:
    return list(map(type, values)).count(kind) == len(values)
