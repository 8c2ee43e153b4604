"""Holds a native's arguments to its declaration, whatever the static types said.

All arguments are copied before any is checked, since a getter in one could change another.
"""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence

from submilli.lang.check import shapes
from submilli.lang.check.shapes import Parameter, Shape
from submilli.lang.interpret import casts
from submilli.lang.values.classes import base_of
from submilli.lang.values.convert import SAFE_INTEGER
from submilli.lang.values.errors import describe
from submilli.lang.values.keyed import Map
from submilli.lang.values.members import get_property
from submilli.lang.values.model import UNDEFINED, Undefined, Value, is_primitive
from submilli.lang.values.run import Run

_PRIMITIVE_SHAPES = (shapes.Basic, shapes.Exactly)


class Arguments:
    """The declared parameters of one function."""

    __slots__ = ("_function", "_parameters", "_passing")

    def __init__(self, function: str, parameters: Sequence[Parameter]) -> None:
        self._function = function
        self._parameters = parameters
        self._passing = [_primitives_that_pass(parameter) for parameter in parameters]

    def checked(self, run: Run, given: Sequence[Value]) -> list[Value]:
        """One value for each parameter."""
        values = list(given[: len(self._passing)])
        values += [UNDEFINED] * (len(self._passing) - len(values))
        doubtful = [i for i, value in enumerate(values) if type(value) not in self._passing[i]]
        for index in doubtful:
            values[index] = _copy(run, values[index], self._parameters[index].shape)
        for index in doubtful:
            parameter = self._parameters[index]
            casts.check(run, values[index], parameter.shape, f"{self._function}: {parameter.name}")
        return values


def whole_number(
    name: str,
    number: float,
    low: int,
    high: float = math.inf,
    *,
    failure: Callable[[str], BaseException],
) -> int:
    """What a declaration cannot say of a `number`."""
    if not (number.is_integer() and low <= number <= high):
        bounds = f"{low} or more" if high == math.inf else f"from {low} to {high}"
        raise failure(f"{name} must be a whole number, {bounds}, not {describe(number)}")
    return min(int(number), SAFE_INTEGER)


def _primitives_that_pass(parameter: Parameter) -> frozenset[type]:
    passing = casts.passing_types(parameter.shape) - {list, dict}
    return passing | {Undefined} if parameter.optional else passing


def _copy(run: Run, value: Value, shape: Shape, alone: bool = True) -> Value:
    """As much of `value` as `shape` describes, as plain data that the program cannot reach.

    `shape` is `alone` unless it is one of several object types that `value` may have.
    """
    if is_primitive(value):
        return value
    match shape:
        case shapes.Deferred():
            return _copy(run, value, shape.resolve(), alone)
        case shapes.AnyOf():
            objects = [o for o in shape.options if not isinstance(o, _PRIMITIVE_SHAPES)]
            for option in objects:
                copied = _copy(run, value, option, alone and len(objects) == 1)
                if copied is not value:
                    return copied
        case shapes.ArrayOf() if isinstance(value, list):
            run.meter.new_array(len(value))
            run.meter.spend(len(value))
            items = value.copy()
            for index, item in enumerate(items):
                items[index] = _copy(run, item, shape.item)
            return items
        case shapes.ObjectOf() if shape.fields and isinstance(value, dict):
            return _copy_fields(run, value, shape)
        case shapes.ObjectOf() if shape.fields and alone and all(f.optional for f in shape.fields):
            return _copy_fields(run, value, shape)  # An array or a function passes for options.
        case shapes.Builtin(name="Map" | "ReadonlyMap") if type(base_of(value)) is Map:
            return _copy_map(run, base_of(value))
    return value


def _copy_fields(run: Run, value: Value, shape: shapes.ObjectOf) -> dict[str, Value]:
    run.meter.new_object(len(shape.fields))
    fields = {}
    for field in shape.fields:
        part = get_property(run, value, field.name)
        if part is not UNDEFINED:
            fields[field.name] = _copy(run, part, field.shape)
    return fields


def _copy_map(run: Run, original: Map) -> Map:
    copied = Map()
    run.meter.spend(2 * len(original.entries))
    for key, value in original.pairs(run):
        copied.put(run, key, value)
    return copied
