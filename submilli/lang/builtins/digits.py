"""A finite number's digits, to a given precision or in another radix.

JavaScript rounds the exact value, and a tie away from zero. Python rounds a tie to even.
"""

from __future__ import annotations

import math

from submilli.lang.values.convert import SAFE_INTEGER, to_integer
from submilli.lang.values.errors import range_error
from submilli.lang.values.model import UNDEFINED, Value
from submilli.lang.values.run import Run

DIGITS = "0123456789abcdefghijklmnopqrstuvwxyz"

_FORMATS = {2: "b", 8: "o", 16: "x"}


def _sign(number: float) -> str:
    return "-" if number < 0 else ""


def fixed_text(number: float, places: int) -> str:
    halves = math.ldexp(abs(number), places + 1)
    if halves % 2 != 1:  # Only an odd number of these is a tie.
        return f"{number + 0.0:.{places}f}"
    digits = str((math.trunc(halves) * 5**places + 1) // 2).zfill(places + 1)
    return _sign(number) + _with_point(digits, len(digits) - places)


def _with_point(digits: str, before: int) -> str:
    return f"{digits[:before]}.{digits[before:]}" if before < len(digits) else digits


def _significant(number: float, count: int | None) -> tuple[str, int]:
    """`count` digits, or else as many as it takes, and the power of ten of the first."""
    from decimal import ROUND_HALF_UP, Context

    context = Context(prec=count or 17, rounding=ROUND_HALF_UP, Emin=-999, Emax=999, traps=[])
    if count is None:
        rounded = context.normalize(context.create_decimal(repr(number)))
    else:
        rounded = context.create_decimal_from_float(number)
    digits = "".join(map(str, rounded.as_tuple().digits))
    return digits.ljust(count or 1, "0"), rounded.adjusted()


def exponential_text(number: float, count: int | None) -> str:
    digits, exponent = _significant(number, count)
    return f"{_sign(number)}{_with_point(digits, 1)}e{exponent:+}"


def precision_text(number: float, count: int) -> str:
    digits, exponent = _significant(number, count)
    if not -7 < exponent < count:
        return exponential_text(number, count)
    zeros = max(-exponent, 0)
    return _sign(number) + _with_point("0" * zeros + digits, exponent + zeros + 1)


def radix_of(run: Run, radix: Value) -> int:
    base = 10 if radix is UNDEFINED else to_integer(run, radix)
    if not 2 <= base <= 36:
        raise range_error("toString() radix argument must be between 2 and 36")
    return base


def integer_text(magnitude: int, base: int) -> str:
    if base in _FORMATS:
        return format(magnitude, _FORMATS[base])
    text = ""
    while magnitude:
        magnitude, digit = divmod(magnitude, base)
        text = DIGITS[digit] + text
    return text or "0"


def radix_text(number: float, base: int) -> str:
    """The standard leaves these digits open. They are V8's: as many as the number can tell."""
    fraction, whole = math.modf(abs(number))
    if not fraction and whole <= SAFE_INTEGER:
        return _sign(number) + integer_text(math.trunc(whole), base)
    digits, carry = _fraction_digits(fraction, max(math.ulp(number) / 2, math.ulp(0.0)), base)
    whole += carry
    zeros = 0
    while whole / base > SAFE_INTEGER:
        whole /= base
        zeros += 1
    low = ""
    while whole > SAFE_INTEGER:
        digit = math.fmod(whole, base)
        low = DIGITS[math.trunc(digit)] + low
        whole = (whole - digit) / base
    text = _sign(number) + integer_text(math.trunc(whole), base) + low + "0" * zeros
    return text + "." + "".join(DIGITS[digit] for digit in digits) if digits else text


def _fraction_digits(fraction: float, error: float, base: int) -> tuple[list[int], bool]:
    """The digits after the point, and whether rounding them carried into the whole part."""
    digits: list[int] = []
    while fraction >= error:
        error *= base
        fraction, digit = math.modf(fraction * base)
        digits.append(math.trunc(digit))
        rounds_up = fraction > 0.5 or (fraction == 0.5 and digit % 2 == 1)
        if rounds_up and fraction + error > 1:
            while digits and digits[-1] == base - 1:
                digits.pop()
            if not digits:
                return digits, True
            digits[-1] += 1
            break
    return digits, False
