"""`Math`: https://tc39.es/ecma262/#sec-math-object"""

from __future__ import annotations

import math
import os
from collections.abc import Callable

from submilli.lang.builtins.math import angles, powers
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
        "LN2": powers.LN2,
        "LOG10E": powers.LOG10_E,
        "LOG2E": powers.LOG2_E,
        "PI": math.pi,
        "SQRT1_2": math.sqrt(0.5),
        "SQRT2": math.sqrt(2),
    },
)
GLOBALS = {"Math": MATH}

_FUEL_PER_SERIES = 6
_ALL_INTEGERS = 2.0**52
"""From here on, no number has a fraction."""


def _define_rounding(name: str, to_int: Callable[[float], int]) -> None:
    @MATH.function(name)
    def native(run: Run, x: Value) -> float:
        number = x if type(x) is float else to_number(run, x)
        if -_ALL_INTEGERS < number < _ALL_INTEGERS:
            return to_int(number) + 0.0 or math.copysign(0.0, number)
        return number


def _half_up(x: float) -> int:
    floor = math.floor(x)
    return floor + 1 if x - floor >= 0.5 else floor  # `floor(x + 0.5)` could round twice.


_define_rounding("ceil", math.ceil)
_define_rounding("floor", math.floor)
_define_rounding("round", _half_up)
_define_rounding("trunc", math.trunc)


def _fround(x: float) -> float:
    from array import array

    return array("f", [x])[0]


_UNARY: dict[str, Unary] = {
    "abs": math.fabs,
    "acos": angles.acos,
    "acosh": powers.acosh,
    "asin": angles.asin,
    "asinh": powers.asinh,
    "atan": angles.atan,
    "atanh": lambda x: x * math.inf if abs(x) == 1 else math.atanh(x),
    "cbrt": powers.cbrt,
    "clz32": lambda x: 32.0 - to_uint32(x).bit_length(),
    "cos": angles.cos,
    "cosh": powers.cosh,
    "exp": powers.exp,
    "expm1": math.expm1,
    "fround": _fround,
    "log": powers.log,
    "log10": powers.log10,
    "log1p": lambda x: -math.inf if x == -1 else math.log1p(x),
    "log2": powers.log2,
    "sign": lambda x: 1.0 if x > 0 else -1.0 if x < 0 else x,
    "sin": angles.sin,
    "sinh": powers.sinh,
    "sqrt": math.sqrt,
    "tan": angles.tan,
    "tanh": math.tanh,
}


def _define(name: str, function: Unary) -> None:
    is_series = function.__module__ in (angles.__name__, powers.__name__)

    @MATH.function(name)
    def native(run: Run, x: Value) -> float:
        if is_series:
            run.meter.spend(_FUEL_PER_SERIES)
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
    run.meter.spend(_FUEL_PER_SERIES)
    return angles.atan2(to_number(run, y), to_number(run, x))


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
