"""Counts the memory that a run holds.

The roots are the named locals of the Python frames inside the run, so nodes and natives register
nothing. The price: whatever they hold while guest code runs must be in a named local.
"""

from __future__ import annotations

import gc
import sys
from array import array
from collections import OrderedDict, deque
from collections.abc import Iterable, Iterator
from types import FrameType, FunctionType, GeneratorType
from typing import Any

from submilli.lang.values.meter import (
    ARRAY_BYTES,
    ITEM_BYTES,
    KEY_BYTES,
    OBJECT_BYTES,
    STRING_BYTES,
)
from submilli.lang.values.model import Counted, Instance, TaggedArray, Undefined

_FREE = frozenset({float, bool, type(None), Undefined})
_BUFFERS = (bytes, bytearray, array, int)
_SEQUENCES = (tuple, deque, set, frozenset)
_ITERATOR_MODULES = frozenset({"builtins", "itertools", "collections", "_collections"})
_ITERATOR_BYTES = 64
_GENERATOR_BYTES = 400


def _references_to_unshared() -> int:
    owner: list[object] = [[]]
    pending = owner.copy()
    value = pending.pop()
    return sys.getrefcount(value)


_UNSHARED = _references_to_unshared()


def frame_values(top: FrameType | None, entry: FrameType | None) -> list[object]:
    """The locals of this library's frames, from `top` up to `entry` or the start of the thread."""
    values: list[object] = []
    frame = top
    while frame is not None and frame is not entry:
        if frame.f_globals.get("__name__", "").startswith("submilli."):
            variables = frame.f_locals
            values.extend(variables.values())
            if type(variables) is dict and variables is not frame.f_globals:
                variables.clear()  # Before 3.13 this is a snapshot, which would pin the values.
        frame = frame.f_back
    return values


def count(roots: Iterable[object], cap: int) -> tuple[int, int]:
    """The bytes reachable from `roots`, and the values visited. Stops early past `cap`."""
    total = visited = 0
    seen: set[int] = set()
    first = list(roots)  # Keeps each root looking shared: a local may be its only other owner.
    pending: list[Any] = first.copy()
    references = sys.getrefcount
    while pending and total <= cap:
        value = pending.pop()
        visited += 1
        kind = type(value)
        if kind in _FREE:
            continue
        # Remembering every value would itself take as much memory as the values do.
        if references(value) > _UNSHARED:
            if id(value) in seen:
                continue
            seen.add(id(value))
        if kind is str:
            total += STRING_BYTES + (len(value) if value.isascii() else 2 * len(value))
        elif kind is dict:
            total += OBJECT_BYTES + KEY_BYTES * len(value)
            pending.extend(value)
            pending.extend(value.values())
        elif kind is list:
            total += ARRAY_BYTES + ITEM_BYTES * len(value)
            pending.extend(value)
        else:
            total += _measure(value, pending)
    return total, visited


def _measure(value: object, pending: list[Any]) -> int:
    """The own bytes of a rarer value, whose parts go on `pending`. Foreign objects are free."""
    if isinstance(value, Counted):
        pending.extend(gc.get_referents(value))
        return value.footprint()
    if isinstance(value, (Instance, OrderedDict)):
        pending.extend(gc.get_referents(value))
        if isinstance(value, Instance):
            pending.extend(value)  # The collector skips a dict's keys when all are strings.
        return OBJECT_BYTES + 32 + KEY_BYTES * len(value)
    if isinstance(value, (TaggedArray, *_SEQUENCES)):
        pending.extend(gc.get_referents(value))
        return ARRAY_BYTES + ITEM_BYTES * len(value)
    if isinstance(value, _BUFFERS):
        return sys.getsizeof(value)
    if isinstance(value, memoryview):
        pending.append(value.obj)
        return sys.getsizeof(value)
    if type(value) is FunctionType and value.__module__.startswith("submilli."):
        pending.extend(gc.get_referents(*value.__closure__ or ()))  # A callback keeps its function.
    elif type(value).__module__ in _ITERATOR_MODULES and isinstance(value, Iterator):
        pending.extend(gc.get_referents(value))
        return _GENERATOR_BYTES if isinstance(value, GeneratorType) else _ITERATOR_BYTES
    return 0
