"""`Math`: https://tc39.es/ecma262/#sec-math-object"""

from __future__ import annotations

import math
import os
from collections.abc import Callable

from submilli.lang.values.classes import Namespace
from submilli.lang.values.convert import to_int32, to_number, to_uint32
from submilli.lang.values.model import Value
from submilli.lang.values.operators import power_of_numbers
from submilli.lang.values.run import Run

Unary = Callable[[float], float]

MATH = Namespace(
    "Math",
    {
        "E": math.e,
        "LN10": 2.302585092994046,
        "LN2": 0.6931471805599453,
        "LOG10E": 0.4342944819032518,
        "LOG2E": 1.4426950408889634,
        "PI": math.pi,
        "SQRT1_2": math.sqrt(0.5),
        "SQRT2": math.sqrt(2),
    },
)
GLOBALS = {"Math": MATH}

_ALL_INTEGERS = 2.0**52
"""From here on, no number has a fraction."""


def _rounding(to_int: Callable[[float], int]) -> Unary:
    return lambda x: math.copysign(to_int(x), x) if -_ALL_INTEGERS < x < _ALL_INTEGERS else x


def _half_up(x: float) -> int:
    floor = math.floor(x)
    return floor + 1 if x - floor >= 0.5 else floor  # `floor(x + 0.5)` could round twice.


def _logarithm(log: Unary, pole: float = 0.0) -> Unary:
    return lambda x: -math.inf if x == pole else log(x)


def _cbrt(x: float) -> float:
    root = math.cbrt(x)
    if not 1e-300 < abs(x) < 1e300:
        return root
    # C libraries miss by a digit, even for cubes. One exact step of Newton's method mends that.
    top, bottom = root.as_integer_ratio()
    x_top, x_bottom = x.as_integer_ratio()
    return (2 * top**3 * x_bottom + x_top * bottom**3) / (3 * top**2 * bottom * x_bottom)


def _fround(x: float) -> float:
    from array import array

    return array("f", [x])[0]


_UNARY: dict[str, Unary] = {
    "abs": math.fabs,
    "acos": math.acos,
    "acosh": math.acosh,
    "asin": math.asin,
    "asinh": math.asinh,
    "atan": math.atan,
    "atanh": lambda x: x * math.inf if abs(x) == 1 else math.atanh(x),
    "cbrt": _cbrt,
    "ceil": _rounding(math.ceil),
    "clz32": lambda x: 32.0 - to_uint32(x).bit_length(),
    "cos": math.cos,
    "cosh": lambda x: math.cosh(abs(x)),
    "exp": math.exp,
    "expm1": math.expm1,
    "floor": _rounding(math.floor),
    "fround": _fround,
    "log": _logarithm(math.log),
    "log10": _logarithm(math.log10),
    "log1p": _logarithm(math.log1p, -1.0),
    "log2": _logarithm(math.log2),
    "round": _rounding(_half_up),
    "sign": lambda x: 1.0 if x > 0 else -1.0 if x < 0 else x,
    "sin": math.sin,
    "sinh": math.sinh,
    "sqrt": math.sqrt,
    "tan": math.tan,
    "tanh": math.tanh,
    "trunc": _rounding(math.trunc),
}


def _define(name: str, function: Unary) -> None:
    @MATH.function(name)
    def native(run: Run, x: Value) -> float:
        number = x if type(x) is float else to_number(run, x)
        try:
            return function(number)
        except ValueError:
            return math.nan
        except OverflowError:
            return -math.inf if name == "sinh" and number < 0 else math.inf


for _name, _function in _UNARY.items():
    _define(_name, _function)


@MATH.function("atan2")
def atan2(run: Run, y: Value, x: Value) -> float:
    return math.atan2(to_number(run, y), to_number(run, x))


@MATH.function("pow")
def pow_(run: Run, base: Value, exponent: Value) -> float:
    return power_of_numbers(to_number(run, base), to_number(run, exponent))


@MATH.function("imul")
def imul(run: Run, x: Value, y: Value) -> float:
    product = to_uint32(to_number(run, x)) * to_uint32(to_number(run, y))
    return float(to_int32(product & 0xFFFFFFFF))


@MATH.function("max")
def max_(run: Run, *values: Value) -> float:
    if len(values) > 4:
        run.meter.spend(len(values))
    best = -math.inf
    for value in values:
        x = value if type(value) is float else to_number(run, value)
        if x > best or x != x:
            best = x
        elif x == 0.0 == best:
            best += x  # 0 is above -0.
    return best


@MATH.function("min")
def min_(run: Run, *values: Value) -> float:
    if len(values) > 4:
        run.meter.spend(len(values))
    best = math.inf
    for value in values:
        x = value if type(value) is float else to_number(run, value)
        if x < best or x != x:
            best = x
        elif x == 0.0 == best:
            best = -(-best - x)  # -0 is below 0.
    return best


@MATH.function("hypot")
def hypot(run: Run, *values: Value) -> float:
    """V8's scaled and compensated sum, whose last digit differs from `math.hypot`'s."""
    run.meter.spend(4 + 3 * len(values))
    sizes = [abs(to_number(run, value)) for value in values]
    if math.inf in sizes:
        return math.inf
    if any(map(math.isnan, sizes)):
        return math.nan
    largest = max(sizes, default=0.0)
    total = lost = 0.0
    for size in sizes if largest else ():
        share = size / largest
        term = share * share - lost
        lost = (total + term - total) - term
        total += term
    return math.sqrt(total) * largest


@MATH.function("random")
def random(run: Run) -> float:
    """From the system, so that no run can foresee another's numbers or disturb the host's."""
    run.meter.spend(4)
    return math.ldexp(int.from_bytes(os.urandom(7)) >> 3, -53)
