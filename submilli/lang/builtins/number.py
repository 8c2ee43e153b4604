"""`Number` and the global functions on numbers: https://tc39.es/ecma262/#sec-number-objects"""

from __future__ import annotations

import math
import re
import sys

from submilli.lang.builtins.digits import (
    DIGITS,
    exponential_text,
    fixed_text,
    precision_text,
    radix_of,
    radix_text,
)
from submilli.lang.numerals import number_text
from submilli.lang.values import bigints
from submilli.lang.values.classes import NUMBER, NativeFunction
from submilli.lang.values.convert import (
    DECIMAL,
    SAFE_INTEGER,
    WHITESPACE,
    to_int32,
    to_integer,
    to_number,
    to_numeric,
    to_string,
)
from submilli.lang.values.errors import range_error
from submilli.lang.values.model import UNDEFINED, Value
from submilli.lang.values.run import Run

NUMBER.statics.update(
    EPSILON=sys.float_info.epsilon,
    MAX_SAFE_INTEGER=float(SAFE_INTEGER),
    MAX_VALUE=sys.float_info.max,
    MIN_SAFE_INTEGER=float(-SAFE_INTEGER),
    MIN_VALUE=math.ulp(0.0),
    NaN=math.nan,
    NEGATIVE_INFINITY=-math.inf,
    POSITIVE_INFINITY=math.inf,
)


@NUMBER.conversion
def convert(run: Run, value: Value = 0.0) -> float:
    number = to_number(run, value) if type(value) is str else to_numeric(run, value)
    return number if isinstance(number, float) else bigints.to_float(number.value)


@NUMBER.static("isFinite")
def is_finite(run: Run, value: Value) -> bool:
    return type(value) is float and math.isfinite(value)


@NUMBER.static("isInteger")
def is_integer(run: Run, value: Value) -> bool:
    return type(value) is float and value.is_integer()


@NUMBER.static("isNaN")
def is_nan(run: Run, value: Value) -> bool:
    return type(value) is float and value != value


@NUMBER.static("isSafeInteger")
def is_safe_integer(run: Run, value: Value) -> bool:
    return is_integer(run, value) and abs(value) <= SAFE_INTEGER


# Reading


def _unpadded(run: Run, value: Value) -> str:
    text = to_string(run, value)
    run.meter.spend(2 + (len(text) >> 3))
    return text.lstrip(WHITESPACE)


@NUMBER.static("parseFloat")
def parse_float(run: Run, value: Value) -> float:
    text = _unpadded(run, value)
    if text.replace(".", "", 1).isdigit() and text.isascii():
        return float(text)
    found = re.match(DECIMAL, text)
    return float(found[0]) if found else math.nan


@NUMBER.static("parseInt")
def parse_int(run: Run, value: Value, radix: Value) -> float:
    text = _unpadded(run, value)
    base = 0 if radix is UNDEFINED else to_int32(to_number(run, radix))
    if base in (0, 10) and text.isdigit() and text.isascii():
        return float(text)
    sign = -1.0 if text.startswith("-") else 1.0
    start = 1 if text.startswith(("+", "-")) else 0
    if base in (0, 16) and text.startswith(("0x", "0X"), start):
        base, start = 16, start + 2
    base = base or 10
    found = 2 <= base <= 36 and re.match(f"(?ai)[{DIGITS[:base]}]+", text[start:])
    if not found:
        return math.nan
    if base == 10:
        return sign * float(found[0])
    digits = found[0].lstrip("0") or "0"
    if (len(digits) - 1) * math.log2(base) >= sys.float_info.max_exp:
        return sign * math.inf
    return sign * _from_digits(digits, base)


def _from_digits(digits: str, base: int) -> float:
    if base.bit_count() == 1:
        return bigints.to_float(int(digits, base))
    # In any other base V8 rounds after each group of digits, which shows past 2**53.
    width = math.floor(math.log(0xFFFFFFFF // 36, base))
    number = 0.0
    for start in range(0, len(digits), width):
        group = digits[start : start + width]
        number = number * base ** len(group) + int(group, base)
    return number


# Writing


def _paid(run: Run, text: str) -> str:
    run.meter.spend(3 + (len(text) >> 2))
    run.meter.new_string(len(text))
    return text


def _check_digits(digits: int, least: int, subject: str) -> int:
    if not least <= digits <= 100:
        raise range_error(f"{subject} must be between {least} and 100")
    return digits


@NUMBER.method("valueOf")
def value_of(run: Run, number: float) -> float:
    return number


@NUMBER.method("toString")
def to_text(run: Run, number: float, radix: Value) -> str:
    base = radix_of(run, radix)
    if base == 10 or not math.isfinite(number):
        return _paid(run, number_text(number))
    text = radix_text(number, base)
    run.meter.spend(len(text))
    return _paid(run, text)


@NUMBER.method("toFixed")
def to_fixed(run: Run, number: float, digits: Value) -> str:
    places = _check_digits(to_integer(run, digits), 0, "toFixed() digits argument")
    return _paid(run, fixed_text(number, places) if abs(number) < 1e21 else number_text(number))


@NUMBER.method("toExponential")
def to_exponential(run: Run, number: float, digits: Value) -> str:
    places = to_integer(run, digits)
    if not math.isfinite(number):
        return number_text(number)
    _check_digits(places, 0, "toExponential() argument")
    run.meter.spend(20)
    return _paid(run, exponential_text(number, None if digits is UNDEFINED else places + 1))


@NUMBER.method("toPrecision")
def to_precision(run: Run, number: float, digits: Value) -> str:
    count = to_integer(run, digits)
    if digits is UNDEFINED or not math.isfinite(number):
        return _paid(run, number_text(number))
    run.meter.spend(20)
    return _paid(run, precision_text(number, _check_digits(count, 1, "toPrecision() argument")))


@NUMBER.method("toLocaleString")
def to_locale_string(
    run: Run, number: float, locales: Value = UNDEFINED, options: Value = UNDEFINED
) -> str:
    from submilli.lang.builtins.intl.numbers import format_number

    return format_number(run, number, locales, options)


GLOBALS = {
    "Infinity": math.inf,
    "NaN": math.nan,
    "Number": NUMBER,
    "isFinite": NativeFunction("isFinite", lambda run, x: math.isfinite(to_number(run, x))),
    "isNaN": NativeFunction("isNaN", lambda run, x: math.isnan(to_number(run, x))),
    "parseFloat": NUMBER.statics["parseFloat"],
    "parseInt": NUMBER.statics["parseInt"],
}
