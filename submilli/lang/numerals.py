"""Numbers as JavaScript writes them."""

from math import trunc

_SMALL_INTEGERS = {float(n): str(n) for n in range(1024)}
_NOT_FINITE = {"nan": "NaN", "inf": "Infinity", "-inf": "-Infinity"}


def number_text(number: float) -> str:
    """https://tc39.es/ecma262/#sec-numeric-types-number-tostring"""
    known = _SMALL_INTEGERS.get(number)
    if known is not None:
        return known
    if number.is_integer() and -1e15 < number < 1e15:
        return str(trunc(number))
    text = repr(number)
    if "e" not in text:
        return _NOT_FINITE.get(text) or text.removesuffix(".0")
    # Python picks the same digits, but turns to an exponent sooner and pads it.
    mantissa, _, power = text.partition("e")
    exponent = int(power)
    if not -7 < exponent < 21:
        return f"{mantissa}e{exponent:+}"
    sign = "-" if number < 0 else ""
    digits = mantissa.lstrip("-").replace(".", "")
    if exponent < 0:
        return f"{sign}0.{'0' * (-exponent - 1)}{digits}"
    return sign + digits.ljust(exponent + 1, "0")
