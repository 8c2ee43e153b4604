"""Making a string from values, codes or other strings."""

from __future__ import annotations

import math

from submilli.lang.builtins.text import Builder
from submilli.lang.utf16 import to_units
from submilli.lang.values.classes import STRING
from submilli.lang.values.convert import (
    reserve_string,
    to_integer,
    to_number,
    to_string,
    to_uint32,
)
from submilli.lang.values.errors import describe, range_error
from submilli.lang.values.members import get_property
from submilli.lang.values.model import UNDEFINED, Value
from submilli.lang.values.properties import get_index
from submilli.lang.values.run import Run


@STRING.conversion
def convert(run: Run, value: Value = "") -> str:
    if type(value) is str:
        return value
    run.meter.new_string(8)
    return to_string(run, value)


@STRING.static("fromCharCode")
def from_char_code(run: Run, *units: Value) -> str:
    if len(units) == 1 and type(unit := units[0]) is float and 0.0 <= unit < 256.0:
        return chr(math.trunc(unit))  # Python shares these.
    run.meter.spend(4 * len(units))
    text = Builder(run)
    for unit in units:
        text.add(chr(to_uint32(to_number(run, unit)) & 0xFFFF))
    return text.finish()


@STRING.static("fromCodePoint")
def from_code_point(run: Run, *points: Value) -> str:
    text = Builder(run)
    for point in points:
        number = to_number(run, point)
        if not (number.is_integer() and 0 <= number <= 0x10FFFF):
            raise range_error(f"Invalid code point {describe(point)}")
        run.meter.spend(4)
        text.add(to_units(chr(math.trunc(number))))
    return text.finish()


@STRING.static("raw")
def raw(run: Run, template: Value, *values: Value) -> str:
    pieces = get_property(run, template, "raw")
    text = Builder(run)
    for index in range(to_integer(run, get_property(run, pieces, "length"))):
        run.meter.spend(4)
        if 0 < index <= len(values):
            text.add(to_string(run, values[index - 1]))
        text.add(to_string(run, get_index(run, pieces, float(index))))
    return text.finish()


@STRING.method("concat")
def concat(run: Run, first: str, *others: Value) -> str:
    run.meter.spend(2 * len(others))
    text = Builder(run)
    for value in (first, *others):
        text.add(to_string(run, value))
    return text.finish()


@STRING.method("repeat")
def repeat(run: Run, text: str, count: Value) -> str:
    number = to_number(run, count)
    if number <= -1 or number == math.inf:
        raise range_error(f"Invalid count value: {describe(count)}")
    times = to_integer(run, number)
    reserve_string(run, len(text) * times, text.isascii())
    return text * times


def _padding(run: Run, text: str, length: Value, filler: Value) -> str:
    """Pays for the padded string."""
    missing = to_integer(run, length) - len(text)
    if missing <= 0:
        return ""
    unit = " " if filler is UNDEFINED else to_string(run, filler)
    if not unit:
        return ""
    reserve_string(run, len(text) + missing, text.isascii() and unit.isascii())
    if len(unit) == 1:
        return unit * missing
    return unit * (missing // len(unit)) + unit[: missing % len(unit)]


@STRING.method("padStart")
def pad_start(run: Run, text: str, length: Value, filler: Value = UNDEFINED) -> str:
    return _padding(run, text, length, filler) + text


@STRING.method("padEnd")
def pad_end(run: Run, text: str, length: Value, filler: Value = UNDEFINED) -> str:
    return text + _padding(run, text, length, filler)
