"""The members that a `Uint8Array` has in common with an array."""

from __future__ import annotations

import math
from collections.abc import Callable

from submilli.lang.builtins.array import changing, joining, searching, sorting, visiting
from submilli.lang.builtins.uint8array.making import (
    copy_of,
    data_of,
    from_,
    from_numbers,
    reserve,
    to_byte,
)
from submilli.lang.builtins.walking import visitor
from submilli.lang.values.classes import BYTES
from submilli.lang.values.convert import to_integer, to_position, truthy
from submilli.lang.values.errors import range_error
from submilli.lang.values.iteration import to_list
from submilli.lang.values.members import item_at
from submilli.lang.values.model import UNDEFINED, Bytes, Value
from submilli.lang.values.run import Run

_WINDOW = 4096
_VIEW_BYTES = 300

_SHARED: dict[str, Callable[..., Value]] = {
    "entries": visiting.entries,
    "every": visiting.every,
    "find": visiting.find,
    "findIndex": visiting.find_index,
    "findLast": visiting.find_last,
    "findLastIndex": visiting.find_last_index,
    "forEach": visiting.for_each,
    "iterator": visiting.values,
    "keys": visiting.keys,
    "reduce": visiting.reduce,
    "reduceRight": visiting.reduce_right,
    "some": visiting.some,
    "values": visiting.values,
}
for _name, _implementation in _SHARED.items():
    BYTES.method(_name)(_implementation)


@BYTES.getter("byteLength")
def byte_length(run: Run, this: Bytes) -> float:
    return float(len(this.data))


@BYTES.method("at")
def at(run: Run, this: Bytes, index: Value) -> Value:
    position = to_integer(run, index)
    return item_at(run, this, position + len(this.data) if position < 0 else position)


@BYTES.method("equals")
def equals(run: Run, this: Bytes, other: Value) -> bool:
    data = data_of(other)
    run.meter.spend(min(len(this.data), len(data)) >> 5)
    return this.data == data


@BYTES.method("join")
def join(run: Run, this: Bytes, separator: Value) -> str:
    between = joining.separator_text(run, separator)
    return joining.join_items(run, visiting.forwards(this), len(this.data), between)


@BYTES.method("toString")
def to_text(run: Run, this: Bytes) -> str:
    return join(run, this, ",")


# Searching. A view cannot search, so a window at a time is copied out of it.


def _is_byte(value: Value) -> bool:
    return type(value) is float and value.is_integer() and 0 <= value < 256


@BYTES.method("indexOf")
def index_of(run: Run, this: Bytes, value: Value, start: Value = UNDEFINED) -> float:
    first = searching.first_position(run, start, len(this.data))
    for offset in range(first, len(this.data), _WINDOW) if _is_byte(value) else ():
        run.meter.spend(6)
        found = bytes(this.data[offset : offset + _WINDOW]).find(math.trunc(value))
        if found >= 0:
            return float(offset + found)
    return -1.0


@BYTES.method("lastIndexOf")
def last_index_of(run: Run, this: Bytes, value: Value, *start: Value) -> float:
    last = searching.last_position(run, start, len(this.data))
    for end in range(last + 1, 0, -_WINDOW) if _is_byte(value) else ():
        run.meter.spend(6)
        offset = max(end - _WINDOW, 0)
        found = bytes(this.data[offset:end]).rfind(math.trunc(value))
        if found >= 0:
            return float(offset + found)
    return -1.0


@BYTES.method("includes")
def includes(run: Run, this: Bytes, value: Value, start: Value = UNDEFINED) -> bool:
    return index_of(run, this, value, start) >= 0


# Copies and views


def _view(run: Run, this: Bytes, start: Value, end: Value) -> memoryview:
    length = len(this.data)
    first = to_position(run, start, length, 0)
    return memoryview(this.data)[first : to_position(run, end, length, length)]


@BYTES.method("subarray")
def subarray(run: Run, this: Bytes, start: Value, end: Value) -> Bytes:
    run.meter.allocate(_VIEW_BYTES)
    return Bytes(_view(run, this, start, end))


@BYTES.method("slice")
def slice_(run: Run, this: Bytes, start: Value, end: Value) -> Bytes:
    return copy_of(run, _view(run, this, start, end))


@BYTES.method("map")
def map_(run: Run, this: Bytes, change: Value, this_arg: Value = UNDEFINED) -> Bytes:
    call = visitor(run, change, this_arg, this)
    result = copy_of(run, this.data)
    for index, item in enumerate(visiting.forwards(this)):
        result.data[index] = to_byte(run, call(item))
    return result


@BYTES.method("filter")
def filter_(run: Run, this: Bytes, test: Value, this_arg: Value = UNDEFINED) -> Bytes:
    call = visitor(run, test, this_arg, this)
    reserve(run, 0)
    kept = bytearray()
    for byte in this.data:
        if truthy(call(float(byte))):
            run.meter.allocate(1)
            kept.append(byte)
    return Bytes(kept)


@BYTES.method("with")
def with_(run: Run, this: Bytes, index: Value, value: Value) -> Bytes:
    position, byte = to_integer(run, index), to_byte(run, value)
    if not -len(this.data) <= position < len(this.data):
        raise range_error("Invalid typed array index")
    result = copy_of(run, this.data)
    result.data[position] = byte
    return result


@BYTES.method("toReversed")
def to_reversed(run: Run, this: Bytes) -> Bytes:
    reserve(run, len(this.data))
    run.meter.scan(len(this.data))
    data = bytearray(this.data)
    data.reverse()
    return Bytes(data)


@BYTES.method("toSorted")
def to_sorted(run: Run, this: Bytes, compare: Value) -> Bytes:
    if compare is not UNDEFINED:
        numbers = sorting.in_order(run, to_list(run, this), compare)
        return from_numbers(run, numbers, len(numbers))
    reserve(run, len(this.data))
    counts = [0] * 256
    run.meter.spend(len(counts))
    for start in range(0, len(this.data), _WINDOW):
        window = this.data[start : start + _WINDOW]
        run.meter.spend(len(window))
        for byte in window:
            counts[byte] += 1
    return Bytes(bytearray().join(bytes([byte]) * count for byte, count in enumerate(counts)))


# In place


def _write(this: Bytes, offset: int, data: bytes | bytearray | memoryview) -> Bytes:
    memoryview(this.data)[offset : offset + len(data)] = data  # Right even if the two overlap.
    return this


@BYTES.method("sort")
def sort(run: Run, this: Bytes, compare: Value) -> Bytes:
    return _write(this, 0, to_sorted(run, this, compare).data)


@BYTES.method("reverse")
def reverse(run: Run, this: Bytes) -> Bytes:
    return _write(this, 0, to_reversed(run, this).data)


@BYTES.method("set")
def set_(run: Run, this: Bytes, source: Value, offset: Value = UNDEFINED) -> Value:
    position = to_integer(run, offset)
    data = (source if type(source) is Bytes else from_(run, source)).data
    if not 0 <= position <= len(this.data) - len(data):
        raise range_error("offset is out of bounds")
    run.meter.spend(len(data) >> 8)
    _write(this, position, data)
    return UNDEFINED


@BYTES.method("fill")
def fill(run: Run, this: Bytes, value: Value, start: Value, end: Value) -> Bytes:
    byte = to_byte(run, value)
    view = _view(run, this, start, end)
    run.meter.scan(len(view))
    filler = bytes([byte]) * min(len(view), _WINDOW)
    for offset in range(0, len(view), _WINDOW):
        view[offset : offset + _WINDOW] = filler[: len(view) - offset]
    return this


@BYTES.method("copyWithin")
def copy_within(run: Run, this: Bytes, target: Value, start: Value, end: Value) -> Bytes:
    written, read = changing.copied_ranges(run, len(this.data), target, start, end)
    return _write(this, written.start, memoryview(this.data)[read])
