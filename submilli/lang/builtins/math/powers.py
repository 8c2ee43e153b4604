"""Exponentials, logarithms and their kin, by the approximations that V8 takes from fdlibm.

The platform's own are as accurate, but differ from Node's in the last digit for up to one argument
in ten. They serve only for what is not ordinary: zero, the infinities, overflow. The order of the
operations decides that last digit, so none may be rearranged.
"""

from __future__ import annotations

import math
import struct

_LN2_HIGH, _LN2_LOW = 6.93147180369123816490e-01, 1.90821492927058770002e-10
_LOG2_E_HIGH, _LOG2_E_LOW = 1.44269504072144627571, 1.67517131648865118353e-10
_LOG10_2_HIGH, _LOG10_2_LOW = 3.01029995663611771306e-01, 3.69423907715893078616e-13
LN2 = 0.6931471805599453
LOG2_E = 1.4426950408889634
LOG10_E = 0.4342944819032518

# Points near the square root of a half, where the logarithm changes its method.
_HALVING = 0x16A09C / 2**21
_NEAR_HALVING = (0x16147A / 2**21, 0x16B852 / 2**21)

_DOUBLE, _BITS = struct.Struct("<d"), struct.Struct("<Q")


def _bits(x: float) -> int:
    return int.from_bytes(_DOUBLE.pack(x), "little")


def _from_bits(bits: int) -> float:
    number: float = _DOUBLE.unpack(_BITS.pack(bits))[0]
    return number


def upper_half(x: float) -> float:
    """`x` without its low 32 bits, so that products of such numbers are exact."""
    return _from_bits(_bits(x) >> 32 << 32)


def exp(x: float) -> float:
    if not 2**-28 <= abs(x) < 746 or x == 1:
        return math.exp(x)
    k = math.trunc(LOG2_E * x + (0.5 if x > 0 else -0.5))
    high, low = x - k * _LN2_HIGH, k * _LN2_LOW
    r = high - low
    t = r * r
    tail = 6.61375632143793436117e-05 + t * (
        -1.65339022054652515390e-06 + t * 4.13813679705723846039e-08
    )
    c = r - t * (1.66666666666666019037e-01 + t * (-2.77777777770155933842e-03 + t * tail))
    return math.ldexp(1.0 - ((low - (r * c) / (2.0 - c)) - high), k)


def _split_logarithm(x: float) -> tuple[float, int, float, float, float]:
    """`x` is `(1 + f) * 2**k`. Gives its mantissa, `k`, `f`, `f / (2 + f)` and a series in that."""
    mantissa, k = math.frexp(x)
    if mantissa < _HALVING:
        f, k = 2 * mantissa - 1.0, k - 1
    else:
        f = mantissa - 1.0
    s = f / (2.0 + f)
    z = s * s
    w = z * z
    even = 3.999999999940941908e-01 + w * (2.222219843214978396e-01 + w * 1.531383769920937332e-01)
    odd = 2.857142874366239149e-01 + w * (1.818357216161805012e-01 + w * 1.479819860511658591e-01)
    return mantissa, k, f, s, z * (6.666666666666735130e-01 + w * odd) + w * even


def log(x: float) -> float:
    if not 0 < x < math.inf:
        return math.log(x) if x else -math.inf
    mantissa, k, f, s, series = _split_logarithm(x)
    if abs(f) < 2**-20:
        excess = f * f * (0.5 - 0.33333333333333333 * f) - k * _LN2_LOW
    elif _NEAR_HALVING[0] <= mantissa < _NEAR_HALVING[1]:
        half_square = 0.5 * f * f
        excess = half_square - (s * (half_square + series) + k * _LN2_LOW)
    else:
        excess = s * (f - series) - k * _LN2_LOW
    return k * _LN2_HIGH - (excess - f)


def log2(x: float) -> float:
    if not 0 < x < math.inf:
        return log(x)
    _, k, f, s, series = _split_logarithm(x)
    half_square = 0.5 * f * f
    high = upper_half(f - half_square)
    low = (f - high) - half_square + s * (half_square + series)
    leading = high * _LOG2_E_HIGH
    total = k + leading
    return ((low + high) * _LOG2_E_LOW + low * _LOG2_E_HIGH + ((k - total) + leading)) + total


def log10(x: float) -> float:
    if not 0 < x < math.inf:
        return log(x)
    mantissa, k = math.frexp(x)
    if k > 0:
        mantissa, k = 2 * mantissa, k - 1
    return (k * _LOG10_2_LOW + LOG10_E * log(mantissa)) + k * _LOG10_2_HIGH


def cbrt(x: float) -> float:
    if not 0 < abs(x) < math.inf:
        return math.cbrt(x)
    # A third of the exponent is a guess, a polynomial gives 23 bits, and Newton's method the rest.
    scaled, bias = (abs(x), 715094163) if abs(x) >= 2**-1022 else (abs(x) * 2**54, 696219795)
    t = math.copysign(_from_bits((_bits(scaled) >> 32) // 3 + bias << 32), x)
    r = (t * t) * (t / x)
    start = 1.87595182427177009643 + r * (-1.88497979543377169875 + r * 1.621429720105354466140)
    t *= start + ((r * r) * r) * (-0.758397934778766047437 + r * 0.145996192886612446982)
    t = _from_bits(_bits(t) + 0x80000000 >> 30 << 30)
    r = x / (t * t)
    return t + t * ((r - t) / (t + t + r))


def sinh(x: float) -> float:
    return math.copysign(0.5 * exp(abs(x)), x) if 22 <= abs(x) < 709 else math.sinh(x)


def cosh(x: float) -> float:
    if not 0.5 * _LN2_HIGH < abs(x) < 709:
        return math.cosh(x)
    t = exp(abs(x))
    return 0.5 * t + 0.5 / t


def asinh(x: float) -> float:
    t = abs(x)
    if not 2 < t < math.inf:
        return math.asinh(x)
    size = log(t) + LN2 if t > 2**28 else log(2.0 * t + 1.0 / (math.sqrt(t * t + 1.0) + t))
    return math.copysign(size, x)


def acosh(x: float) -> float:
    if not 2 < x < math.inf:
        return math.acosh(x)
    return log(x) + LN2 if x >= 2**28 else log(2.0 * x - 1.0 / (x + math.sqrt(x * x - 1.0)))
