"""One generic function per operator. These define the meaning; the interpreter only shortcuts."""

from __future__ import annotations

import math
import operator
from collections.abc import Callable
from typing import TYPE_CHECKING

from submilli.lang.values import bigints
from submilli.lang.values.classes import OBJECT, Class, class_of
from submilli.lang.values.convert import (
    reserve_string,
    string_to_bigint,
    to_int32,
    to_number,
    to_numeric,
    to_primitive,
    to_string,
    to_uint32,
)
from submilli.lang.values.errors import type_error
from submilli.lang.values.model import (
    BigInt,
    Function,
    Value,
    is_nullish,
    is_primitive,
    undelegated,
)
from submilli.lang.values.properties import has_property

if TYPE_CHECKING:
    from submilli.lang.values.run import Run

Binary = Callable[["Run", Value, Value], Value]
OnNumbers = Callable[[float, float], float]


def concatenate(run: Run, x: str, y: str) -> str:
    reserve_string(run, len(x) + len(y), x.isascii() and y.isascii())
    return run.meter.watched_text(x + y)


def add(run: Run, x: Value, y: Value) -> Value:
    x = to_primitive(run, x, "default")
    y = to_primitive(run, y, "default")
    if type(x) is str or type(y) is str:
        return concatenate(run, to_string(run, x), to_string(run, y))
    return _add_numerics(run, x, y)


def divide_numbers(x: float, y: float) -> float:
    if y:
        return x / y
    if x == 0 or x != x:
        return math.nan
    return math.copysign(math.inf, x) * math.copysign(1.0, y)


def remainder_of_numbers(x: float, y: float) -> float:
    if x > 0.0 and y > 0.0 and x.is_integer() and y.is_integer():
        return math.trunc(x) % math.trunc(y) + 0.0  # `fmod` takes a step for each bit of `x / y`.
    return math.fmod(x, y) if y and not math.isinf(x) else math.nan


def power_of_numbers(x: float, y: float) -> float:
    if abs(x) == 1 and not math.isfinite(y):
        return math.nan
    try:
        return math.pow(x, y)
    except (OverflowError, ValueError):
        if x < 0 and not y.is_integer():
            return math.nan
        return math.copysign(math.inf, x) if y % 2 == 1 else math.inf


def _on_bits(operation: Callable[[int, int], int]) -> OnNumbers:
    def apply(x: float, y: float) -> float:
        try:
            bits = operation(math.trunc(x), math.trunc(y))
        except (OverflowError, ValueError):
            bits = operation(to_uint32(x), to_uint32(y))
        return ((bits + 0x80000000) & 0xFFFFFFFF) - 2147483648.0

    return apply


def _shift_unsigned(x: float, y: float) -> float:
    try:
        return ((math.trunc(x) & 0xFFFFFFFF) >> (math.trunc(y) & 31)) + 0.0
    except (OverflowError, ValueError):
        return (to_uint32(x) >> (to_uint32(y) & 31)) + 0.0


ON_NUMBERS: dict[str, OnNumbers] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": divide_numbers,
    "%": remainder_of_numbers,
    "**": power_of_numbers,
    "&": _on_bits(operator.and_),
    "|": _on_bits(operator.or_),
    "^": _on_bits(operator.xor),
    "<<": _on_bits(lambda x, y: x << (y & 31)),
    ">>": _on_bits(lambda x, y: (((x + 0x80000000) & 0xFFFFFFFF) - 0x80000000) >> (y & 31)),
    ">>>": _shift_unsigned,
}

ORDERS: dict[str, Callable[[Value, Value], bool]] = {
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
}


def _arithmetic(symbol: str) -> Binary:
    on_numbers = ON_NUMBERS[symbol]

    def apply(run: Run, x: Value, y: Value) -> Value:
        if type(x) is not BigInt:
            x = to_numeric(run, x)
        if type(y) is not BigInt:
            y = to_numeric(run, y)
        return on_numbers(x, y) if type(x) is float is type(y) else bigints.apply(run, symbol, x, y)

    return apply


_add_numerics = _arithmetic("+")


def negate(run: Run, x: Value) -> Value:
    number = to_numeric(run, x)
    return -number if isinstance(number, float) else bigints.apply(run, "-", BigInt(0), number)


def invert(run: Run, x: Value) -> Value:
    number = to_numeric(run, x)
    if isinstance(number, float):
        return float(~to_int32(number))
    return bigints.apply(run, "-", BigInt(-1), number)


def increment(run: Run, x: Value, step: float) -> Value:
    """What `++` and `--` store."""
    number = to_numeric(run, x)
    if isinstance(number, float):
        return number + step
    return bigints.apply(run, "+", number, BigInt(int(step)))


def _comparable(run: Run, value: Value, other: Value) -> float | int:
    """A primitive as a Python number, since Python compares `int` with `float` exactly."""
    if type(value) is BigInt:
        run.meter.scan(value.value.bit_length() >> 3)
        return value.value
    if type(value) is str and type(other) is BigInt:
        parsed = string_to_bigint(run, value)
        return math.nan if parsed is None else parsed.value
    return to_number(run, value)


def _relational(holds: Callable[[Value, Value], bool]) -> Binary:
    def apply(run: Run, x: Value, y: Value) -> bool:
        x = to_primitive(run, x, "number")
        y = to_primitive(run, y, "number")
        if type(x) is str is type(y):
            run.meter.scan(min(len(x), len(y)))
            return holds(x, y)
        return holds(_comparable(run, x, y), _comparable(run, y, x))

    return apply


def strict_equals(run: Run, x: Value, y: Value) -> bool:
    if type(x) is str:
        if type(y) is not str or len(x) != len(y):
            return False
        run.meter.scan(len(x))
        return x == y
    if type(x) is float:
        return type(y) is float and x == y
    if type(x) is BigInt:
        return type(y) is BigInt and _comparable(run, x, y) == y.value
    return x is y or (isinstance(x, Function) and undelegated(x) is undelegated(y))


def same_value_zero(run: Run, x: Value, y: Value) -> bool:
    """As `includes` compares: `===`, except that NaN equals itself."""
    return strict_equals(run, x, y) or (type(x) is float is type(y) and x != x and y != y)


def loose_equals(run: Run, x: Value, y: Value) -> bool:
    if is_nullish(x) or is_nullish(y):
        return is_nullish(x) and is_nullish(y)
    if type(x) is type(y) or not (is_primitive(x) or is_primitive(y)):
        return strict_equals(run, x, y)
    if is_primitive(x) and is_primitive(y):
        return _comparable(run, x, y) == _comparable(run, y, x)
    return loose_equals(run, to_primitive(run, x, "default"), to_primitive(run, y, "default"))


def instance_of(run: Run, value: Value, cls: Value) -> bool:
    if not isinstance(cls, Function):
        raise type_error("Right-hand side of 'instanceof' is not callable")
    if is_primitive(value) or not isinstance(cls, Class):
        return False
    own = class_of(value)
    return cls is OBJECT or (own is not None and own.extends(cls))


BINARY: dict[str, Binary] = {
    **{symbol: _arithmetic(symbol) for symbol in ON_NUMBERS},
    "+": add,
    **{symbol: _relational(holds) for symbol, holds in ORDERS.items()},
    "===": strict_equals,
    "!==": lambda run, x, y: not strict_equals(run, x, y),
    "==": loose_equals,
    "!=": lambda run, x, y: not loose_equals(run, x, y),
    "in": has_property,
    "instanceof": instance_of,
}
