"""Finding an item by its position or its value."""

from __future__ import annotations

from itertools import compress, count, islice, repeat
from operator import is_

from submilli.lang.values.classes import ARRAY
from submilli.lang.values.convert import to_integer, to_position
from submilli.lang.values.model import UNDEFINED, BigInt, Function, Value
from submilli.lang.values.operators import same_value_zero
from submilli.lang.values.run import Run

_SHORT = 128
"""A string up to this long is compared in about the time of a number."""


@ARRAY.method("at")
def at(run: Run, array: list[Value], index: Value) -> Value:
    position = to_integer(run, index)
    return array[position] if -len(array) <= position < len(array) else UNDEFINED


@ARRAY.method("includes")
def includes(run: Run, array: list[Value], value: Value, start: Value = UNDEFINED) -> bool:
    if start is UNDEFINED and len(array) < 16 and _compares_plainly(value):
        return value in array
    return _search(run, array, value, first_position(run, start, len(array))) >= 0


@ARRAY.method("indexOf")
def index_of(run: Run, array: list[Value], value: Value, start: Value = UNDEFINED) -> float:
    first = first_position(run, start, len(array))
    return -1.0 if _is_nan(value) else float(_search(run, array, value, first))


def first_position(run: Run, start: Value, length: int) -> int:
    """Where a search starts. With nothing to search, `start` is not even converted."""
    return to_position(run, start, length, 0) if length else 0


def last_position(run: Run, start: tuple[Value, ...], length: int) -> int:
    """Where `lastIndexOf` starts, given the arguments after its first. May be negative."""
    position = to_integer(run, start[0]) if start and length else -1
    return length + position if position < 0 else min(position, length - 1)


@ARRAY.method("lastIndexOf")
def last_index_of(run: Run, array: list[Value], value: Value, *start: Value) -> float:
    end = min(last_position(run, start, len(array)) + 1, len(array))
    window = 16
    while end > 0 and not _is_nan(value):
        backwards = array[max(end - window, 0) : end][::-1]
        found = _search(run, backwards, value, 0)
        if found >= 0:
            return float(end - 1 - found)
        end -= window
        window = min(2 * window, 4096)
    return -1.0


def _compares_plainly(value: Value) -> bool:
    """Whether Python's `==` is quick and right for it: to Python, `True` is 1."""
    if type(value) is float:
        return value > 1.0 or value < 0.0
    return type(value) is str and len(value) <= _SHORT


def _is_nan(value: Value) -> bool:
    return type(value) is float and value != value


def _search(run: Run, array: list[Value], value: Value, start: int) -> int:
    """The first position of `value`, or -1. One quick pass is paid for once its length is known."""
    if type(value) is float or type(value) is str:
        if _is_nan(value) or (type(value) is str and len(value) > _SHORT):
            return _search_slowly(run, array, value, start)
        found = _search_equal(run, array, value, start)
    elif isinstance(value, (BigInt, Function)):
        return _search_slowly(run, array, value, start)
    else:
        run.meter.spend(start >> 4)
        same = map(is_, islice(array, start, None), repeat(value))
        found = next(compress(count(start), same), -1)
    run.meter.spend(max((len(array) if found < 0 else found) - start, 0) >> 2)
    return found


def _search_equal(run: Run, array: list[Value], value: float | str, start: int) -> int:
    try:
        while type(array[found := array.index(value, start)]) is bool:  # To Python, True == 1.
            run.meter.spend(1)
            start = found + 1
    except ValueError:
        return -1
    return found


def _search_slowly(run: Run, array: list[Value], value: Value, start: int) -> int:
    for index in range(start, len(array)):
        run.meter.spend(2)
        if same_value_zero(run, array[index], value):
            return index
    return -1
