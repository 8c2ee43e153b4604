"""What `%s`, `%d` and their kind make of a value."""

from __future__ import annotations

from collections.abc import Callable

from submilli.lang.builtins import json, number
from submilli.lang.builtins.console.inspection import inspect
from submilli.lang.values.classes import NativeFunction
from submilli.lang.values.convert import to_number, to_string
from submilli.lang.values.members import find_method
from submilli.lang.values.model import UNDEFINED, BigInt, Function, Value, is_primitive
from submilli.lang.values.run import Run

Placeholder = Callable[[Run, Value], str]


def _string(run: Run, value: Value) -> str:
    if type(value) is str:
        return value
    if isinstance(value, Function):
        return to_string(run, value)
    if not is_primitive(value):
        method = find_method(run, value, "toString")
        if isinstance(method, Function) and not isinstance(method, NativeFunction):
            return to_string(run, value)
    return inspect(run, value, depth=0)


def _numeric(convert: Callable[[Run, Value], float]) -> Placeholder:
    return lambda run, value: inspect(run, value if type(value) is BigInt else convert(run, value))


PLACEHOLDERS: dict[str, Placeholder] = {
    "s": _string,
    "d": _numeric(to_number),
    "i": _numeric(lambda run, value: number.parse_int(run, value, UNDEFINED)),
    "f": lambda run, value: inspect(run, number.parse_float(run, value)),
    "j": lambda run, value: to_string(run, json.stringify(run, value)),
    "o": lambda run, value: inspect(run, value, depth=4, lengths=True),
    "O": inspect,
    "c": lambda run, value: "",
}
