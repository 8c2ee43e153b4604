"""`Boolean` and `assert`."""

from __future__ import annotations

from submilli.lang.values.classes import BOOLEAN, NativeFunction
from submilli.lang.values.convert import to_string, truthy
from submilli.lang.values.errors import error
from submilli.lang.values.model import UNDEFINED, Value
from submilli.lang.values.run import Run


@BOOLEAN.conversion
def convert(run: Run, value: Value) -> bool:
    return truthy(value)


@BOOLEAN.method("toString")
def to_text(run: Run, value: bool) -> str:
    return to_string(run, value)


@BOOLEAN.method("valueOf")
def value_of(run: Run, value: bool) -> bool:
    return value


def assert_(run: Run, condition: Value, message: Value = UNDEFINED) -> Value:
    if truthy(condition):
        return UNDEFINED
    raise error("Assertion failed" if message is UNDEFINED else to_string(run, message))


GLOBALS = {"Boolean": BOOLEAN, "assert": NativeFunction("assert", assert_)}
