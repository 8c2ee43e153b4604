"""Bounds in `Annotated`, as `annotated_types` and pydantic write them, on values that come in."""

from __future__ import annotations

import operator
from collections.abc import Callable, Iterable, Sequence
from typing import Any

from submilli.lang.values.model import Value
from submilli.lang.values.run import Run
from submilli.packages.python.codecs.base import Codec, Mismatch, Names

_RULES: dict[str, tuple[Callable[[Any, Any], bool], str]] = {
    "gt": (operator.gt, "more than {}"),
    "ge": (operator.ge, "at least {}"),
    "lt": (operator.lt, "less than {}"),
    "le": (operator.le, "at most {}"),
    "multiple_of": (lambda value, step: value % step == 0, "a multiple of {}"),
    "min_length": (lambda value, least: len(value) >= least, "a length of at least {}"),
    "max_length": (lambda value, most: len(value) <= most, "a length of at most {}"),
}
_PYDANTIC_ONLY = ("pattern", "func", "max_digits", "decimal_places")

Bound = tuple[str, Any]


def bounds_in(notes: Iterable[object]) -> tuple[Bound, ...]:
    """Each constraint's name and limit. A pydantic `Field` keeps its own in `metadata`."""
    return tuple(
        (name, limit)
        for note in notes
        for part in getattr(note, "metadata", [note])
        for name in (*_RULES, *_PYDANTIC_ONLY)
        if (limit := getattr(part, name, None)) is not None
    )


def unsupported(bounds: Iterable[Bound]) -> bool:
    return any(name not in _RULES for name, _ in bounds)


class Bounded(Codec):
    is_plain = True

    def __init__(self, inner: Codec, bounds: Sequence[Bound]) -> None:
        self._inner = inner
        self._bounds = bounds
        self.kind = inner.kind

    @property
    def parts(self) -> Sequence[Codec]:
        return (self._inner,)

    @property
    def is_union(self) -> bool:
        return self._inner.is_union

    def spell(self, names: Names) -> str:
        return self._inner.spell(names)

    def decode(self, run: Run, value: Value) -> Any:
        decoded = self._inner.decode(run, value)
        for name, limit in self._bounds:
            holds, wording = _RULES[name]
            if decoded is not None and not holds(decoded, limit):
                raise Mismatch(wording.format(limit), value)
        return decoded

    def encode(self, run: Run, value: Any) -> Value:
        return self._inner.encode(run, value)
