"""`BigInt`: https://tc39.es/ecma262/#sec-bigint-objects"""

from __future__ import annotations

import math

from submilli.lang.builtins.digits import integer_text, radix_of
from submilli.lang.values import bigints
from submilli.lang.values.classes import BIGINT
from submilli.lang.values.convert import (
    SAFE_INTEGER,
    string_to_bigint,
    to_integer,
    to_number,
    to_primitive,
)
from submilli.lang.values.errors import describe, range_error, shorten, syntax_error, type_error
from submilli.lang.values.model import UNDEFINED, BigInt, Value
from submilli.lang.values.run import Run

GLOBALS = {"BigInt": BIGINT}

_PLAIN_BITS = 512


@BIGINT.conversion
def convert(run: Run, value: Value) -> BigInt:
    value = to_primitive(run, value, "number")
    if type(value) is not float:
        return _to_bigint(run, value)
    if not value.is_integer():
        raise range_error(
            f"The number {describe(value)} cannot be converted to a BigInt "
            "because it is not an integer"
        )
    bigints.reserve(run, math.frexp(value)[1])
    return BigInt(math.trunc(value))


def _to_bigint(run: Run, value: Value) -> BigInt:
    value = to_primitive(run, value, "number")
    if type(value) is BigInt:
        return value
    if type(value) is bool:
        bigints.reserve(run, 1)
        return BigInt(int(value))
    if type(value) is not str:
        raise type_error(f"Cannot convert {describe(value)} to a BigInt")
    parsed = string_to_bigint(run, value)
    if parsed is None:
        raise syntax_error(f"Cannot convert {shorten(value)} to a BigInt")
    bigints.reserve(run, parsed.value.bit_length())
    return parsed


def _wrap(run: Run, bits: Value, value: Value, *, signed: bool) -> BigInt:
    count = to_number(run, bits)
    if count <= -1 or count > SAFE_INTEGER:
        raise range_error("Invalid value: not (convertible to) a safe integer")
    width = to_integer(run, count)
    number = _to_bigint(run, value)
    if number.value.bit_length() < width and (signed or number.value >= 0):
        return number
    bigints.reserve(run, max(width, number.value.bit_length()))
    low = number.value & ((1 << width) - 1)
    return BigInt(low - (1 << width) if signed and width and low >> (width - 1) else low)


@BIGINT.static("asIntN")
def as_int_n(run: Run, bits: Value, value: Value) -> BigInt:
    return _wrap(run, bits, value, signed=True)


@BIGINT.static("asUintN")
def as_uint_n(run: Run, bits: Value, value: Value) -> BigInt:
    return _wrap(run, bits, value, signed=False)


@BIGINT.method("valueOf")
def value_of(run: Run, number: BigInt) -> BigInt:
    return number


@BIGINT.method("toString")
def to_text(run: Run, number: BigInt, radix: Value = UNDEFINED) -> str:
    base = radix_of(run, radix)
    run.meter.new_string(number.value.bit_length() // (base.bit_length() - 1))
    if base == 10:
        return bigints.decimal_text(run, number.value)
    return ("-" if number.value < 0 else "") + _digits(run, abs(number.value), base)


def _digits(run: Run, magnitude: int, base: int) -> str:
    """By halves, since one digit at a time would take the square of the length in Python steps."""
    bits = magnitude.bit_length()
    if bits <= _PLAIN_BITS or base in (2, 8, 16):
        run.meter.spend(bits >> 6 if base in (2, 8, 16) else bits)
        return integer_text(magnitude, base)
    bigints.pay_for_product(run, bits, bits // 2)
    width = bits // (2 * base.bit_length())
    high, low = divmod(magnitude, base**width)
    return _digits(run, high, base) + _digits(run, low, base).zfill(width)


@BIGINT.method("toLocaleString")
def to_locale_string(
    run: Run, number: BigInt, locales: Value = UNDEFINED, options: Value = UNDEFINED
) -> str:
    from submilli.lang.builtins.intl.numbers import format_number

    return format_number(run, number, locales, options)
