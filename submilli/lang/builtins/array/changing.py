"""The methods that change an array in place, apart from `sort`."""

from __future__ import annotations

from submilli.lang.builtins.walking import ABSENT
from submilli.lang.values.classes import ARRAY
from submilli.lang.values.convert import to_integer, to_position
from submilli.lang.values.meter import ITEM_BYTES
from submilli.lang.values.model import UNDEFINED, Value
from submilli.lang.values.run import Run


def _pay_to_move(run: Run, array: list[Value], start: int) -> None:
    """Opening or closing a gap moves the items behind it, as one block of memory."""
    if run.frozen:
        run.require_mutable(array)
    run.meter.spend(len(array) - start >> 9)


@ARRAY.method("push")
def push(run: Run, array: list[Value], *items: Value) -> float:
    if run.frozen:
        run.require_mutable(array)
    run.meter.allocate(ITEM_BYTES * len(items))
    array += items
    return float(len(array))


@ARRAY.method("pop")
def pop(run: Run, array: list[Value]) -> Value:
    if run.frozen:
        run.require_mutable(array)
    return array.pop() if array else UNDEFINED


@ARRAY.method("shift")
def shift(run: Run, array: list[Value]) -> Value:
    if run.frozen or len(array) >> 9:
        _pay_to_move(run, array, 0)
    return array.pop(0) if array else UNDEFINED


@ARRAY.method("unshift")
def unshift(run: Run, array: list[Value], *items: Value) -> float:
    _pay_to_move(run, array, 0)
    run.meter.allocate(ITEM_BYTES * len(items))
    array[:0] = items
    return float(len(array))


def spliced_range(run: Run, length: int, start: Value, count: Value) -> tuple[int, int]:
    """What the first two arguments of `splice` select."""
    if start is ABSENT:
        return 0, 0
    first = to_position(run, start, length, 0)
    if count is ABSENT:
        return first, length
    return first, min(first + max(to_integer(run, count), 0), length)


@ARRAY.method("splice")
def splice(
    run: Run, array: list[Value], start: Value = ABSENT, count: Value = ABSENT, *items: Value
) -> list[Value]:
    first, end = spliced_range(run, len(array), start, count)
    _pay_to_move(run, array, min(end, len(array)))
    run.meter.new_array(end - first + len(items))
    removed = array[first:end]
    array[first:end] = items
    return removed


@ARRAY.method("reverse")
def reverse(run: Run, array: list[Value]) -> list[Value]:
    run.require_mutable(array)
    run.meter.scan(len(array))
    array.reverse()
    return array


@ARRAY.method("fill")
def fill(run: Run, array: list[Value], value: Value, start: Value, end: Value) -> list[Value]:
    length = len(array)
    first = to_position(run, start, length, 0)
    last = min(to_position(run, end, length, length), len(array))
    if first < last:
        run.require_mutable(array)
        run.meter.spend(last - first >> 3)
        array[first:last] = [value] * (last - first)
    return array


def copied_ranges(
    run: Run, length: int, target: Value, start: Value, end: Value
) -> tuple[slice, slice]:
    """Where `copyWithin` writes, and where it reads."""
    to = to_position(run, target, length, 0)
    first = to_position(run, start, length, 0)
    count = max(min(to_position(run, end, length, length) - first, length - to), 0)
    run.meter.spend(count >> 3)
    return slice(to, to + count), slice(first, first + count)


@ARRAY.method("copyWithin")
def copy_within(
    run: Run, array: list[Value], target: Value, start: Value, end: Value
) -> list[Value]:
    written, read = copied_ranges(run, len(array), target, start, end)
    run.require_mutable(array)
    array[written] = array[read]
    return array
