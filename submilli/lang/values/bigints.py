"""BigInt arithmetic, priced by the size of its operands before it starts."""

from __future__ import annotations

import operator
from collections.abc import Callable
from typing import TYPE_CHECKING

from submilli.lang.values.errors import range_error, type_error
from submilli.lang.values.model import BigInt

if TYPE_CHECKING:
    from submilli.lang.values.run import Run

MAX_BITS = 1 << 20
"""One division at this size takes a good part of a second, and cannot be interrupted."""

_PLAIN_BITS = 2000  # Python refuses to convert more digits than a limit that may be as low as 640.
_PLAIN_DIGITS = 600


def reserve(run: Run, bits: int) -> None:
    """Pay for a result of up to `bits` bits."""
    if bits > MAX_BITS:
        raise range_error(f"Maximum BigInt size exceeded: the limit is {MAX_BITS:,} bits")
    run.meter.allocate(72 + bits // 7)
    run.meter.spend(bits >> 10)


def pay_for_product(run: Run, left_bits: int, right_bits: int) -> None:
    run.meter.spend(left_bits * right_bits >> 16)


def _multiply(run: Run, x: int, y: int) -> int:
    reserve(run, x.bit_length() + y.bit_length())
    pay_for_product(run, x.bit_length(), y.bit_length())
    return x * y


def _divide_with_remainder(run: Run, x: int, y: int) -> tuple[int, int]:
    """Rounds towards zero, where Python rounds down."""
    if y == 0:
        raise range_error("Division by zero")
    reserve(run, x.bit_length())
    pay_for_product(run, max(x.bit_length() - y.bit_length(), 0), y.bit_length())
    quotient, remainder = divmod(abs(x), abs(y))
    return -quotient if (x < 0) != (y < 0) else quotient, -remainder if x < 0 else remainder


def _power(run: Run, x: int, y: int) -> int:
    if y < 0:
        raise range_error("Exponent must be non-negative")
    if abs(x) <= 1:
        y = min(y, 2 + (y & 1))
    bits = (abs(x) - 1).bit_length() * y + 1
    reserve(run, bits)
    pay_for_product(run, bits // 2, bits // 2)
    return int(x**y)


def _shift_left(run: Run, x: int, y: int) -> int:
    if x == 0:
        return 0
    reserve(run, x.bit_length() + max(y, 0))
    return x << y if y >= 0 else x >> min(-y, MAX_BITS + 1)


def _unsigned_shift(run: Run, x: int, y: int) -> int:
    raise type_error("BigInts have no unsigned right shift, use >> instead")


def _linear(operation: Callable[[int, int], int]) -> Callable[[Run, int, int], int]:
    def apply(run: Run, x: int, y: int) -> int:
        reserve(run, max(x.bit_length(), y.bit_length()) + 1)
        return operation(x, y)

    return apply


_OPERATIONS: dict[str, Callable[[Run, int, int], int]] = {
    "+": _linear(operator.add),
    "-": _linear(operator.sub),
    "&": _linear(operator.and_),
    "|": _linear(operator.or_),
    "^": _linear(operator.xor),
    "*": _multiply,
    "/": lambda run, x, y: _divide_with_remainder(run, x, y)[0],
    "%": lambda run, x, y: _divide_with_remainder(run, x, y)[1],
    "**": _power,
    "<<": _shift_left,
    ">>": lambda run, x, y: _shift_left(run, x, -y),
    ">>>": _unsigned_shift,
}


def apply(run: Run, symbol: str, x: object, y: object) -> BigInt:
    if type(x) is not BigInt or type(y) is not BigInt:
        raise type_error("Cannot mix BigInt and other types, use explicit conversions")
    return BigInt(_OPERATIONS[symbol](run, x.value, y.value))


def decimal_text(run: Run, number: int) -> str:
    if number.bit_length() <= _PLAIN_BITS:
        return str(number)
    if number < 0:
        return "-" + decimal_text(run, -number)
    width = number.bit_length() * 3 // 20
    high, low = _divide_with_remainder(run, number, _power(run, 10, width))
    run.meter.new_string(2 * width)
    return decimal_text(run, high) + decimal_text(run, low).zfill(width)


def from_decimal(run: Run, digits: str) -> int:
    """`digits` holds ASCII digits only."""
    if len(digits) <= _PLAIN_DIGITS:
        return int(digits)
    reserve(run, len(digits) * 10 // 3)
    width = len(digits) // 2
    high = _multiply(run, from_decimal(run, digits[:-width]), _power(run, 10, width))
    return high + from_decimal(run, digits[-width:])


def to_float(number: int) -> float:
    try:
        return float(number)
    except OverflowError:
        return float("inf") if number > 0 else float("-inf")
