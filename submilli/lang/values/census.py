"""Counts the memory that a run holds.

The roots are the named locals of the Python frames inside the run, so nodes and natives register
nothing. The price: whatever they hold while guest code runs must be in a named local.

A count decides when the next one falls and what it costs, so it must not depend on what earlier
runs have loaded or on how deep the host is.
"""

from __future__ import annotations

import gc
import sys
from array import array
from collections import OrderedDict, deque
from collections.abc import Iterable, Iterator
from types import FrameType, FunctionType, GeneratorType
from typing import Any

from submilli.lang import deep
from submilli.lang.values.meter import ARRAY_BYTES, ITEM_BYTES, STRING_BYTES
from submilli.lang.values.model import Counted, Instance, TaggedArray, Undefined

_FREE = frozenset({float, int, bool, type(None), Undefined})
_BUFFERS = (bytes, bytearray, array)
_SEQUENCES = (tuple, deque, set, frozenset)
_ITERATOR_MODULES = frozenset({"builtins", "itertools", "collections", "_collections"})
_BOX_BYTES = 16  # Storing a number is free, so half of the values of a table are taken to be one.
_ITERATOR_BYTES = 64
_GENERATOR_BYTES = 400


def _references_to_unshared() -> int:
    owner: list[object] = [[]]
    pending = owner.copy()
    value = pending.pop()
    return sys.getrefcount(value)


UNSHARED = _references_to_unshared()
"""The reference count of a value that one container and one local hold."""


def frame_values(tops: Iterable[FrameType], entry: FrameType | None) -> list[object]:
    """The locals of this library's frames, from each top up to `entry` or its thread's start."""
    values: dict[int, object] = {}  # Most are the same few nodes, frame after frame.
    for top in tops:
        frame: FrameType | None = top
        while frame is not None and frame is not entry:
            if _holds_values(frame):
                variables = frame.f_locals
                values.update({id(v): v for v in variables.values() if type(v) not in _FREE})
                if type(variables) is dict and variables is not frame.f_globals:
                    variables.clear()  # Before 3.13 this is a snapshot, which would pin the values.
            frame = frame.f_back
    return list(values.values())


def _holds_values(frame: FrameType) -> bool:
    module: str = frame.f_globals.get("__name__", "")
    if module == deep.__name__:  # The frames that move to another thread hold nothing new.
        return frame.f_code is deep.Stack.nest.__code__
    return module.startswith("submilli.")


def count(roots: Iterable[object], cap: int) -> tuple[int, int]:
    """The bytes reachable from `roots`, and the slots that they fill. Stops early past `cap`."""
    total = slots = 0
    seen: set[int] = set()
    first = list(roots)  # Keeps each root looking shared: a local may be its only other owner.
    pending: list[Any] = first.copy()
    references = sys.getrefcount
    while pending and total <= cap:
        value = pending.pop()
        kind = type(value)
        if kind in _FREE:
            continue
        # Remembering every value would itself take as much memory as the values do.
        if references(value) > UNSHARED:
            if id(value) in seen:
                continue
            seen.add(id(value))
        if kind is str:
            total += STRING_BYTES + (len(value) if value.isascii() else 2 * len(value))
        elif kind is dict:
            # Its true size, since a table keeps the room of deleted keys. The slot that holds it
            # has paid for one box that it does not use.
            total += value.__sizeof__() + _BOX_BYTES * (len(value) - 1)
            slots += 2 * len(value)
            pending.extend(value)
            pending.extend(value.values())
        elif kind is list:
            total += ARRAY_BYTES + ITEM_BYTES * len(value)
            slots += len(value)
            pending.extend(value)
        else:
            before = len(pending)
            total += _measure(value, pending)
            slots += len(pending) - before
    return total, slots


def _measure(value: object, pending: list[Any]) -> int:
    """The own bytes of a rarer value, whose parts go on `pending`. Foreign objects are free."""
    if isinstance(value, Counted):
        if not value.outlives_runs:
            pending.extend(gc.get_referents(value))
        return value.footprint()
    if isinstance(value, (Instance, OrderedDict)):
        pending.extend(gc.get_referents(value))
        if isinstance(value, Instance):
            pending.extend(value)  # The collector skips a dict's keys when all are strings.
        return sys.getsizeof(value) + _BOX_BYTES * len(value)
    if type(value) is tuple:  # No number can be stored in it later.
        pending.extend(value)
        return ARRAY_BYTES + _BOX_BYTES * len(value)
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
