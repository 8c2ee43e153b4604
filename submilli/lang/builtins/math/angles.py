"""The trigonometric functions, to Node's last digit. See `powers` for why and how."""

from __future__ import annotations

import math

from submilli.lang.builtins.math.powers import upper_half

Coefficients = tuple[float, ...]
"""Of a polynomial, from the highest power down."""

_RIGHT, _RIGHT_LOW = math.pi / 2, 6.12323399573676603587e-17
_HALF_RIGHT = math.pi / 4
_RIGHT_IN_PARTS = (
    (6.07710050630396597660e-11, 2.02226624879595063154e-21, 16),
    (2.02226624871116645580e-21, 8.47842766036889956997e-32, 49),
)
"""Its further 33 bits, all that follows them, and how many bits may be lost before they count."""
_LARGEST_REDUCED = 2**19 * _RIGHT
_TINY = 2**-27

_SINE_FIRST = -1.66666666666666324348e-01
# fmt: off
_SINE = (
    1.58969099521155010221e-10, -2.50507602534068634195e-08, 2.75573137070700676789e-06,
    -1.98412698298579493134e-04, 8.33333333332248946124e-03,
)
_COSINE = (
    -1.13596475577881948265e-11, 2.08757232129817482790e-09, -2.75573143513906633035e-07,
    2.48015872894767294178e-05, -1.38888888888741095749e-03, 4.16666666666666019037e-02,
)
_TANGENT = (
    2.59073051863633712884e-05, -1.85586374855275456654e-05, 7.14072491382608190305e-05,
    7.81794442939557092300e-05, 2.46463134818469906812e-04, 5.88041240820264096874e-04,
    1.45620945432529025516e-03, 3.59207910759131235356e-03, 8.86323982359930005737e-03,
    2.18694882948595424599e-02, 5.39682539762260521377e-02, 1.33333333333201242699e-01,
    3.33333333333334091986e-01,
)
_ARCTANGENT = (
    1.62858201153657823623e-02, -3.65315727442169155270e-02, 4.97687799461593236017e-02,
    -5.83357013379057348645e-02, 6.66107313738753120669e-02, -7.69187620504482999495e-02,
    9.09088713343650656196e-02, -1.11111104054623557880e-01, 1.42857142725034663711e-01,
    -1.99999999998764832476e-01, 3.33333333333329318027e-01,
)
_ARCSINE_ABOVE = (
    3.47933107596021167570e-05, 7.91534994289814532176e-04, -4.00555345006794114027e-02,
    2.01212532134862925881e-01, -3.25565818622400915405e-01, 1.66666666666666657415e-01,
)
_ARCSINE_BELOW = (
    7.70381505559019352791e-02, -6.88283971605453293030e-01, 2.02094576023350569471e00,
    -2.40339491173441421878e00, 1.0,
)
# fmt: on


def _polynomial(coefficients: Coefficients, x: float) -> float:
    total = 0.0
    for coefficient in coefficients:
        total = total * x + coefficient
    return total


def _reduce(x: float) -> tuple[int, float, float]:
    """A positive angle as a number of right angles and a rest, the rest in two parts."""
    if x <= _HALF_RIGHT:
        return 0, x, 0.0
    turns = math.trunc(x * 6.36619772367581382433e-01 + 0.5)
    rest, error = x - turns * 1.57079632673412561417, turns * 6.07710050650619224932e-11
    has_cancelled = abs(rest - error) < x * 2**-15
    for part, tail, known_bits in _RIGHT_IN_PARTS if has_cancelled else ():
        if rest != error and math.frexp(x)[1] - math.frexp(rest - error)[1] <= known_bits:
            break
        before, step = rest, turns * part
        rest = before - step
        error = turns * tail - ((before - rest) - step)
    high = rest - error
    return turns, high, (rest - high) - error


def _sine(turns: int, x: float, low: float, *, reduced: bool) -> float:
    z = x * x
    if turns & 1:
        series = z * (z * _polynomial(_COSINE, z)) - x * low
        shift = 0.0 if abs(x) < 0.3 else 0.28125 if abs(x) > 0.78125 else upper_half(abs(x) / 4)
        value = (1.0 - shift) - ((0.5 * z - shift) - series)
    elif reduced:
        cube = z * x
        value = x - ((z * (0.5 * low - cube * _polynomial(_SINE, z)) - low) - cube * _SINE_FIRST)
    else:
        value = x + z * x * (_SINE_FIRST + z * _polynomial(_SINE, z))
    return -value if turns & 2 else value


def sin(x: float) -> float:
    if not _TINY < abs(x) < _LARGEST_REDUCED:
        return math.sin(x)
    turns, high, low = _reduce(abs(x))
    return _sine(turns + 2 if x < 0 else turns, high, low, reduced=turns > 0)


def cos(x: float) -> float:
    if not _TINY < abs(x) < _LARGEST_REDUCED:
        return math.cos(x)
    turns, high, low = _reduce(abs(x))
    return _sine(turns + 1, high, low, reduced=True)


def tan(angle: float) -> float:
    if not _TINY < abs(angle) < _LARGEST_REDUCED:
        return math.tan(angle)
    turns, x, low = _reduce(abs(angle))
    sign = math.copysign(1.0, angle)
    is_steep = abs(x) >= 0.6743354797363281
    if is_steep:
        side = math.copysign(1.0, x)
        x, low, sign = (_HALF_RIGHT - side * x) + (_RIGHT_LOW / 2 - side * low), 0.0, sign * side
    z = x * x
    cube = z * x
    series = _polynomial(_TANGENT[1::2], z * z) + z * _polynomial(_TANGENT[:-1:2], z * z)
    rest = low + z * (cube * series + low) + _TANGENT[-1] * cube
    value = x + rest
    if is_steep:
        unit = -1.0 if turns & 1 else 1.0
        return sign * (unit - 2.0 * (x - (value * value / (value + unit) - rest)))
    if not turns & 1:
        return sign * value
    high, inverse = upper_half(value), upper_half(-1.0 / value)
    error = (1.0 + inverse * high) + inverse * (rest - (high - x))
    return sign * (inverse + -1.0 / value * error)


def atan(ratio: float) -> float:
    x = abs(ratio)
    if not _TINY < x < 2**66:
        return math.atan(ratio)
    # The angle of 0, 0.5, 1, 1.5 or infinity, in two parts, and the tangent of what is left.
    if x < 0.4375:
        high, low = 0.0, 0.0
    elif x < 0.6875:
        high, low, x = 4.63647609000806093515e-01, 2.26987774529616870924e-17, (2 * x - 1) / (2 + x)
    elif x < 1.1875:
        high, low, x = _HALF_RIGHT, _RIGHT_LOW / 2, (x - 1) / (x + 1)
    elif x < 2.4375:
        high, low = 9.82793723247329054082e-01, 1.39033110312309984516e-17
        x = (x - 1.5) / (1 + 1.5 * x)
    else:
        high, low, x = _RIGHT, _RIGHT_LOW, -1 / x
    z = x * x
    w = z * z
    series = z * _polynomial(_ARCTANGENT[::2], w) + w * _polynomial(_ARCTANGENT[1::2], w)
    return math.copysign(high - ((x * series - low) - x), ratio)


def atan2(y: float, x: float) -> float:
    if not (x and 2**-60 < abs(y / x) < 2**60):
        return math.atan2(y, x)
    angle = atan(abs(y / x))
    return math.copysign(angle if x > 0 else math.pi - (angle - 2 * _RIGHT_LOW), y)


def _arcsine_series(z: float) -> float:
    return z * _polynomial(_ARCSINE_ABOVE, z) / _polynomial(_ARCSINE_BELOW, z)


def asin(ratio: float) -> float:
    x = abs(ratio)
    if not _TINY < x < 1:
        return math.asin(ratio)
    if x < 0.5:
        return ratio + ratio * _arcsine_series(x * x)
    z = (1.0 - x) * 0.5
    root, series = math.sqrt(z), _arcsine_series(z)
    if x >= 0.975:
        return math.copysign(_RIGHT - (2.0 * (root + root * series) - _RIGHT_LOW), ratio)
    high = upper_half(root)
    small = 2.0 * root * series - (_RIGHT_LOW - 2.0 * ((z - high * high) / (root + high)))
    return math.copysign(_HALF_RIGHT - (small - (_HALF_RIGHT - 2.0 * high)), ratio)


def acos(x: float) -> float:
    if not abs(x) < 1:
        return math.acos(x)
    if abs(x) < 0.5:
        return _RIGHT - (x - (_RIGHT_LOW - x * _arcsine_series(x * x)))
    z = (1.0 - abs(x)) * 0.5
    root, series = math.sqrt(z), _arcsine_series(z)
    if x < 0:
        return math.pi - 2.0 * (root + (series * root - _RIGHT_LOW))
    high = upper_half(root)
    return 2.0 * (high + (series * root + (z - high * high) / (root + high)))
