"""Type conversion: https://tc39.es/ecma262/#sec-type-conversion"""

from __future__ import annotations

import math
import re
from collections.abc import Sequence
from typing import TYPE_CHECKING, Literal

from submilli.lang.numerals import number_text
from submilli.lang.values import bigints
from submilli.lang.values.errors import range_error, type_error
from submilli.lang.values.members import find_method
from submilli.lang.values.model import (
    MAX_STRING_LENGTH,
    UNDEFINED,
    BigInt,
    Function,
    HostObject,
    Undefined,
    Value,
    is_primitive,
)

if TYPE_CHECKING:
    from submilli.lang.values.run import Run

WHITESPACE = (
    "\t\n\v\f\r \xa0\u1680\u2000\u2001\u2002\u2003\u2004\u2005\u2006\u2007\u2008\u2009\u200a"
    "\u2028\u2029\u202f\u205f\u3000\ufeff"
)
SAFE_INTEGER = 2**53 - 1

# Compiled on first use, by `re`'s own cache.
DECIMAL = r"[+-]?(?:Infinity|(?:[0-9]++\.?[0-9]*+|\.[0-9]++)(?:[eE][+-]?[0-9]++)?)"
_PREFIXED = r"0(?:[xX][0-9a-fA-F]++|[oO][0-7]++|[bB][01]++)"

_TYPE_NAMES: dict[type, str] = {
    float: "number",
    str: "string",
    bool: "boolean",
    Undefined: "undefined",
    BigInt: "bigint",
}


def type_of(value: Value) -> str:
    return _TYPE_NAMES.get(type(value)) or ("function" if isinstance(value, Function) else "object")


def truthy(value: Value) -> bool:
    if value:
        return type(value) is not float or value == value
    return isinstance(value, (list, dict))


def to_primitive(run: Run, value: Value, hint: Literal["default", "number", "string"]) -> Value:
    if is_primitive(value):
        return value
    if hint == "default" and isinstance(value, HostObject) and value.prefers_string:
        hint = "string"
    for name in ("toString", "valueOf") if hint == "string" else ("valueOf", "toString"):
        method = find_method(run, value, name)
        if isinstance(method, Function):
            result = run.call(method, value)
            if is_primitive(result):
                return result
    raise type_error("Cannot convert object to primitive value")


def to_string(run: Run, value: Value) -> str:
    """A short result, such as a number's, is for the caller to pay for if it keeps it."""
    if type(value) is str:
        return value
    if type(value) is float:
        return number_text(value)
    if value is UNDEFINED:
        return "undefined"
    if value is None:
        return "null"
    if type(value) is bool:
        return "true" if value else "false"
    if type(value) is BigInt:
        return bigints.decimal_text(run, value.value)
    return to_string(run, to_primitive(run, value, "string"))


def to_number(run: Run, value: Value) -> float:
    if type(value) is float:
        return value
    if type(value) is str:
        return string_to_number(run, value)
    if value is UNDEFINED:
        return math.nan
    if value is None or type(value) is bool:
        return 1.0 if value else 0.0
    if type(value) is BigInt:
        raise type_error("Cannot convert a BigInt value to a number")
    return to_number(run, to_primitive(run, value, "number"))


def to_numeric(run: Run, value: Value) -> float | BigInt:
    if type(value) is float:
        return value
    value = to_primitive(run, value, "number")
    return value if type(value) is BigInt else to_number(run, value)


def string_to_number(run: Run, text: str) -> float:
    if len(text) > 32:
        run.meter.spend(len(text) >> 3)
    elif text.replace(".", "", 1).isdigit() and text.isascii():
        return float(text)
    text = text.strip(WHITESPACE)
    if re.fullmatch(DECIMAL, text):
        return float(text)
    if re.fullmatch(_PREFIXED, text):
        return bigints.to_float(int(text, 0))
    return math.nan if text else 0.0


def string_to_bigint(run: Run, text: str) -> BigInt | None:
    run.meter.spend(len(text) >> 3)
    text = text.strip(WHITESPACE) or "0"
    if re.fullmatch(_PREFIXED, text):
        bigints.reserve(run, len(text) * {"x": 4, "o": 3, "b": 1}[text[1].lower()])
        return BigInt(int(text, 0))
    if not re.fullmatch("[+-]?[0-9]++", text):
        return None
    magnitude = bigints.from_decimal(run, text.lstrip("+-"))
    return BigInt(-magnitude if text[0] == "-" else magnitude)


def to_integer(run: Run, value: Value) -> int:
    """Truncates; NaN is 0, and the infinities are the nearest safe integer."""
    number = value if type(value) is float else to_number(run, value)
    if -SAFE_INTEGER <= number <= SAFE_INTEGER:
        return math.trunc(number)
    if number != number:
        return 0
    return SAFE_INTEGER if number > 0 else -SAFE_INTEGER


def to_position(run: Run, value: Value, length: int, default: int) -> int:
    """An argument of `slice` and its kind: negative counts from the end; within 0 to `length`."""
    if value is UNDEFINED:
        return default
    position = to_integer(run, value)
    if position < 0:
        return length + position if position > -length else 0
    return position if position < length else length


def to_uint32(number: float) -> int:
    return math.trunc(number) & 0xFFFFFFFF if math.isfinite(number) else 0


def to_int32(number: float) -> int:
    return (to_uint32(number) ^ 0x80000000) - 0x80000000


def reserve_string(run: Run, length: int, ascii: bool = True) -> None:
    """Pay for a string that could be of any length."""
    if length > MAX_STRING_LENGTH:
        raise range_error(f"Invalid string length: the limit is {MAX_STRING_LENGTH:,}")
    run.meter.new_string(length, ascii)


def join_text(run: Run, pieces: Sequence[str]) -> str:
    """The pieces as one string, which is paid for."""
    if len(pieces) == 1:
        return pieces[0]
    reserve_string(run, sum(map(len, pieces)), all(map(str.isascii, pieces)))
    return run.meter.watched_text("".join(pieces))
