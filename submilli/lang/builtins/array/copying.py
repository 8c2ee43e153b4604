"""The ways to make an array, from nothing or from another."""

from __future__ import annotations

import math
from collections.abc import Iterable, Iterator
from itertools import islice, repeat

from submilli.lang.builtins.array.changing import spliced_range
from submilli.lang.builtins.walking import ABSENT, visitor
from submilli.lang.values import iteration
from submilli.lang.values.classes import ARRAY
from submilli.lang.values.convert import to_integer, to_position, to_uint32
from submilli.lang.values.errors import range_error
from submilli.lang.values.members import MAX_ARRAY_INDEX, get_property
from submilli.lang.values.meter import ITEM_BYTES
from submilli.lang.values.model import MAX_DEPTH, UNDEFINED, Value
from submilli.lang.values.run import Run


@ARRAY.constructor
@ARRAY.conversion
def construct(run: Run, *items: Value) -> list[Value]:
    if len(items) != 1 or type(items[0]) is not float:
        return of(run, *items)
    if to_uint32(items[0]) != items[0]:
        raise range_error("Invalid array length")
    length = math.trunc(items[0])
    run.meter.new_array(length)
    return [UNDEFINED] * length


@ARRAY.static("of")
def of(run: Run, *items: Value) -> list[Value]:
    run.meter.new_array(len(items))
    return list(items)


@ARRAY.static("isArray")
def is_array(run: Run, value: Value) -> bool:
    return isinstance(value, list)


@ARRAY.static("from")
def from_(
    run: Run, source: Value, change: Value = UNDEFINED, this: Value = UNDEFINED
) -> list[Value]:
    call = None if change is UNDEFINED else visitor(run, change, this)
    result: list[Value] = []
    if not iteration.is_iterable(source):
        items = _indexed_items(run, source)
        for item in items:
            result.append(item if call is None else call(item))
        return result
    if call is None:
        return iteration.to_list(run, source)
    run.meter.new_array(0)
    for item in iteration.iterate(run, source):
        run.meter.allocate(ITEM_BYTES)
        result.append(call(item))
    return result


def _indexed_items(run: Run, source: Value) -> Iterable[Value]:
    """The items of something like `{ length: 3 }`. An array of that length is paid for."""
    length = max(to_integer(run, get_property(run, source, "length")), 0)
    if length > MAX_ARRAY_INDEX + 1:
        raise range_error("Invalid array length")
    run.meter.new_array(length)
    if type(source) is dict and len(source) == 1:
        return repeat(UNDEFINED, length)
    items = []
    for index in range(length):
        run.meter.spend(2)
        items.append(get_property(run, source, str(index)))
    return items


@ARRAY.method("slice")
def slice_(run: Run, array: list[Value], start: Value, end: Value) -> list[Value]:
    length = len(array)
    first = to_position(run, start, length, 0)
    last = to_position(run, end, length, length)
    run.meter.new_array(max(last - first, 0))
    result = array[first:last]
    run.meter.watch(result, ITEM_BYTES * len(result))
    return result


@ARRAY.method("concat")
def concat(run: Run, array: list[Value], *items: Value) -> list[Value]:
    run.meter.new_array(len(array))
    result = list(array)
    for item in items:
        _add_flat(run, result, item)
    run.meter.watch(result, ITEM_BYTES * len(result))
    return result


def _add_flat(run: Run, result: list[Value], item: Value) -> None:
    if isinstance(item, list):
        run.meter.allocate(ITEM_BYTES * (len(item) + 1))
        result += item
    else:
        run.meter.allocate(ITEM_BYTES)
        result.append(item)


@ARRAY.method("flatMap")
def flat_map(run: Run, array: list[Value], change: Value, this: Value = UNDEFINED) -> list[Value]:
    call = visitor(run, change, this, array)
    run.meter.new_array(0)
    result: list[Value] = []
    for item in islice(array, len(array)):
        _add_flat(run, result, call(item))
    return result


@ARRAY.method("flat")
def flat(run: Run, array: list[Value], depth: Value = UNDEFINED) -> list[Value]:
    levels = 1 if depth is UNDEFINED else to_integer(run, depth)
    run.meter.spend(len(array))
    run.meter.new_array(0)
    result: list[Value] = []
    path: list[Iterator[Value]] = [iter(array)]
    while path:
        for item in path[-1]:
            if levels < 1 or not isinstance(item, list):
                run.meter.allocate(ITEM_BYTES)
                result.append(item)
            elif len(path) == levels:
                _add_flat(run, result, item)
            elif len(path) >= MAX_DEPTH:
                raise range_error(f"The array is circular, or nested over {MAX_DEPTH} levels deep")
            else:
                run.meter.spend(2 + len(item))
                path.append(iter(item))
                break
        else:
            path.pop()
    return result


@ARRAY.method("toReversed")
def to_reversed(run: Run, array: list[Value]) -> list[Value]:
    run.meter.new_array(len(array))
    return array[::-1]


@ARRAY.method("toSpliced")
def to_spliced(
    run: Run, array: list[Value], start: Value = ABSENT, count: Value = ABSENT, *items: Value
) -> list[Value]:
    first, end = spliced_range(run, len(array), start, count)
    run.meter.new_array(len(array) + len(items))
    result = list(array)
    result[first:end] = items
    return result


@ARRAY.method("with")
def with_(run: Run, array: list[Value], index: Value, value: Value) -> list[Value]:
    position = to_integer(run, index)
    if not -len(array) <= position < len(array):
        raise range_error(f"Invalid index : {position}")
    run.meter.new_array(len(array))
    result = list(array)
    result[position] = value
    return result
