"""The ways to make a `Uint8Array` from a length or from numbers."""

from __future__ import annotations

import math
from collections.abc import Iterable

from submilli.lang.builtins.array import copying
from submilli.lang.values.classes import BYTES
from submilli.lang.values.convert import to_integer, to_number, to_uint32
from submilli.lang.values.errors import describe, range_error, type_error
from submilli.lang.values.model import UNDEFINED, Bytes, Value, is_primitive
from submilli.lang.values.run import Run

MAX_LENGTH = 1 << 30

_OWN_BYTES = 160

BYTES.statics["BYTES_PER_ELEMENT"] = 1.0


def reserve(run: Run, length: int) -> None:
    """Pay for a `Uint8Array` that could be of any length."""
    if not 0 <= length <= MAX_LENGTH:
        raise range_error(f"Invalid typed array length: {length}")
    run.meter.allocate(_OWN_BYTES + length)


def copy_of(run: Run, data: bytes | bytearray | memoryview) -> Bytes:
    reserve(run, len(data))
    return Bytes(bytearray(data))


def data_of(value: Value) -> bytearray | memoryview:
    if type(value) is not Bytes:
        raise type_error(f"Expected a Uint8Array, found {describe(value)}")
    return value.data


def to_byte(run: Run, value: Value) -> int:
    if type(value) is float and 0.0 <= value < 256.0:
        return math.trunc(value)
    return to_uint32(to_number(run, value)) & 0xFF


def from_numbers(run: Run, numbers: Iterable[Value], length: int) -> Bytes:
    """Takes at most `length` numbers."""
    reserve(run, length)
    data = bytearray(length)
    for index, number in zip(range(length), numbers, strict=False):
        run.meter.spend(2)
        data[index] = to_byte(run, number)
    return Bytes(data)


@BYTES.constructor
def construct(run: Run, source: Value = UNDEFINED) -> Bytes:
    return alloc(run, source) if is_primitive(source) else from_(run, source)


@BYTES.static("alloc")
def alloc(run: Run, length: Value) -> Bytes:
    count = to_integer(run, length)
    reserve(run, count)
    return Bytes(bytearray(count))


@BYTES.static("from", "new", "fromArray", "fromBytes")
def from_(run: Run, source: Value, change: Value = UNDEFINED, this: Value = UNDEFINED) -> Bytes:
    if change is UNDEFINED and type(source) is Bytes:
        return copy_of(run, source.data)
    if change is not UNDEFINED or type(source) is not list:
        source = copying.from_(run, source, change, this)
    return from_numbers(run, source, len(source))


@BYTES.static("of")
def of(run: Run, *numbers: Value) -> Bytes:
    return from_numbers(run, numbers, len(numbers))
