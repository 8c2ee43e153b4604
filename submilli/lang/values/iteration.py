"""What `for...of`, spread and destructuring can walk."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Iterator
from itertools import islice
from typing import TYPE_CHECKING

from submilli.lang.values.classes import NativeType, base_of
from submilli.lang.values.convert import truthy
from submilli.lang.values.errors import describe, type_error
from submilli.lang.values.keyed import Map, Set
from submilli.lang.values.members import find_method, get_property
from submilli.lang.values.meter import ITEM_BYTES
from submilli.lang.values.model import Bytes, Function, HostObject, Instance, Value

if TYPE_CHECKING:
    from submilli.lang.values.run import Run

_CODE_POINT = "(?s)[\ud800-\udbff][\udc00-\udfff]|."
_BATCH = 256
_CHARACTER_BYTES = 80


class IterableObject(HostObject):
    """A host object that `for...of` accepts."""

    __slots__ = ()

    def iterate(self, run: Run) -> Iterator[Value]:
        """Items that it makes are paid for as they are made. The consumer pays for each step."""
        raise NotImplementedError


class GuestIterator(IterableObject):
    """The one class of every built-in and module iterator."""

    __slots__ = ("on_close", "source")

    def __init__(self, source: Iterator[Value], on_close: Callable[[], None] | None = None) -> None:
        self.source = source
        self.on_close = on_close
        """Frees what the source holds and ends it. `for...of` calls it however the loop ends."""

    def iterate(self, run: Run) -> Iterator[Value]:
        return self.source

    def close(self) -> None:
        on_close, self.on_close = self.on_close, None
        if on_close is not None:
            on_close()
            self.source = iter(())


ITERATOR = NativeType("Iterator", GuestIterator)


def is_iterable(value: Value) -> bool:
    kinds = (list, str, Map, Set, Bytes, IterableObject)
    return isinstance(base_of(value), kinds) or _has_next(value)


def _has_next(value: Value) -> bool:
    """Whether it is an iterator that a program wrote."""
    inherited = value.cls.find("next") if isinstance(value, Instance) else None
    return isinstance(value, dict) and isinstance(value.get("next", inherited), Function)


def _steps(run: Run, iterator: Value) -> Iterator[Value]:
    while True:
        step = run.call(find_method(run, iterator, "next"), iterator)
        if not isinstance(step, dict):
            raise type_error(f"Iterator result {describe(step)} is not an object")
        if truthy(get_property(run, step, "done")):
            return
        yield get_property(run, step, "value")


def iterate(run: Run, value: Value) -> Iterable[Value]:
    """Live, as in JavaScript. The caller pays for each step, and calls `close` at the end."""
    if isinstance(value, list):
        return value
    if type(value) is str:
        return value if value.isascii() else _code_points(run, value)
    value = base_of(value)
    if isinstance(value, IterableObject):
        return value.iterate(run)
    if type(value) is Map:
        return value.pairs(run)
    if type(value) is Set:
        return value.keys()
    if type(value) is Bytes:
        return map(float, value.data)
    if _has_next(value):
        return _steps(run, value)
    raise type_error(f"{describe(value)} is not iterable")


def close(value: Value) -> None:
    if type(value) is GuestIterator:
        value.close()


def _code_points(run: Run, text: str) -> Iterator[str]:
    start = 0
    while start < len(text):
        piece = text[start : start + _BATCH]
        if start + _BATCH < len(text) and "\ud800" <= piece[-1] <= "\udbff":
            piece = piece[:-1]
        start += len(piece)
        run.meter.spend(len(piece) >> 3)
        shared = len(piece.encode("latin-1", "ignore"))  # Python has one string for each of these.
        run.meter.allocate(8 * len(piece) + _CHARACTER_BYTES * (len(piece) - shared))
        characters = list(piece) if piece.isprintable() else re.findall(_CODE_POINT, piece)
        yield from characters


def extend(run: Run, array: list[Value], value: Value) -> None:
    """Append every item of an iterable to `array`."""
    if type(value) is Set and not value.originals:
        value = value.entries
    elif not isinstance(value, list):
        return _extend_in_batches(run, array, iter(iterate(run, value)))
    run.meter.allocate(ITEM_BYTES * len(value))
    return array.extend(value)


def _extend_in_batches(run: Run, array: list[Value], items: Iterator[Value]) -> None:
    added = _BATCH
    while added == _BATCH:
        before = len(array)
        array.extend(islice(items, _BATCH))
        added = len(array) - before
        run.meter.spend(added)
        run.meter.allocate(ITEM_BYTES * added)


def to_list(run: Run, value: Value) -> list[Value]:
    """The items of an iterable, as a new array."""
    run.meter.new_array(0)
    array: list[Value] = []
    extend(run, array, value)
    return array
