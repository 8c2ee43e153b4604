"""JSON-shaped data, copied between Python and a program."""

from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

from submilli.lang.utf16 import from_units, to_units
from submilli.lang.values.convert import SAFE_INTEGER
from submilli.lang.values.errors import describe, range_error, type_error
from submilli.lang.values.members import find_method
from submilli.lang.values.model import MAX_DEPTH, UNDEFINED, Function, Value, is_primitive
from submilli.lang.values.properties import plain_fields

if TYPE_CHECKING:
    from submilli.lang.values.run import Run

_LEVELS_PER_NEST = 8


def to_guest(run: Run, data: object) -> Value:
    """Raises `ValueError` for anything but JSON-shaped data that a program can hold exactly."""
    return _to_guest(run, data, 0)


def _to_guest(run: Run, data: object, depth: int) -> Value:
    if isinstance(data, str):
        run.meter.new_string(len(data), data.isascii())
        return str.__str__(to_units(data))  # A subclass must not reach the program.
    if data is None or type(data) is bool:
        return data
    if isinstance(data, (int, float)):
        if isinstance(data, int) and abs(data) > SAFE_INTEGER:
            raise ValueError("an integer beyond 2^53 would lose digits")
        return float(data)
    if depth >= MAX_DEPTH:
        raise ValueError(f"data is nested more than {MAX_DEPTH} levels deep")
    if depth % _LEVELS_PER_NEST == 1:
        return run.stack.nest(2 * _LEVELS_PER_NEST, _container_to_guest, run, data, depth + 1)
    return _container_to_guest(run, data, depth + 1)


def _container_to_guest(run: Run, data: object, depth: int) -> Value:
    if isinstance(data, (list, tuple)):
        run.meter.spend(2 + 2 * len(data))
        run.meter.new_array(len(data))
        items = []
        for item in data:
            items.append(_to_guest(run, item, depth))
        return items
    if not isinstance(data, Mapping):
        raise ValueError("only JSON-shaped data can be given to a program")
    run.meter.spend(2 + 3 * len(data))
    run.meter.new_object(len(data))
    fields = {}
    for key, item in data.items():
        if not isinstance(key, str):
            raise ValueError("an object's keys must be strings")
        fields[_to_guest(run, key, depth)] = _to_guest(run, item, depth)
    return fields


def to_host(run: Run, value: Value) -> Any:
    """A copy as `JSON.stringify` sees the value, with whole numbers as `int`.

    NaN and the infinities stay, and a `Map` or `Set` is a `TypeError`, so that nothing is lost
    unnoticed. `undefined` and functions vanish from objects and are `None` elsewhere.
    """
    data = _to_host(run, value, "", 0)
    return None if data is UNDEFINED else data


def _to_host(run: Run, value: Value, key: str | int, depth: int) -> Any:
    if type(value) not in (float, str, list) and not is_primitive(value):
        to_json = find_method(run, value, "toJSON")
        if isinstance(to_json, Function):
            value = run.call(to_json, value, str(key))
    if type(value) is str:
        if value.isascii():
            run.meter.scan(len(value))  # The host will read every copy of a shared string.
        else:
            run.meter.spend(len(value) >> 3)
            run.meter.new_string(2 * len(value), ascii=False)
        return from_units(value)
    if type(value) is float:
        return int(value) if value.is_integer() and abs(value) <= SAFE_INTEGER else value
    if value is None or type(value) is bool:
        return value
    if value is UNDEFINED or isinstance(value, Function):
        return UNDEFINED
    if not isinstance(value, (list, dict)):
        raise type_error(f"Expected plain data, found {describe(value)}: use an array or an object")
    if depth >= MAX_DEPTH:
        raise range_error(f"The value is circular, or nested more than {MAX_DEPTH} levels deep")
    return run.stack.nest(2, _container_to_host, run, value, depth + 1)


def _container_to_host(run: Run, value: list[Value] | dict[str, Value], depth: int) -> Any:
    run.meter.spend(4 + 3 * len(value))
    if isinstance(value, list):
        run.meter.new_array(len(value))
        items = value.copy()
        for index, item in enumerate(items):
            data = _to_host(run, item, index, depth)
            items[index] = None if data is UNDEFINED else data
        return items
    run.meter.new_object(len(value))
    fields = {}
    found = plain_fields(run, value).copy()
    for key, item in found.items():
        data = _to_host(run, item, key, depth)
        if data is not UNDEFINED:
            fields[_to_host(run, key, "", depth)] = data
    return fields
