"""What `submilli:code` asks of its arguments, beyond their types."""

import math

from submilli.lang.utf16 import from_units
from submilli.lang.values.errors import describe
from submilli.lang.values.meter import Meter

MAX_RESULTS = 1000
_BEYOND_ANY_FILE = 2**40


class BadRequest(Exception):
    """The call cannot be carried out as written."""


def whole_number(name: str, number: float, low: int, high: float = math.inf) -> int:
    if not (number.is_integer() and low <= number <= high):
        bounds = f"{low} or more" if high == math.inf else f"from {low} to {high}"
        raise BadRequest(f"{name} must be a whole number, {bounds}, not {describe(number)}")
    return min(int(number), _BEYOND_ANY_FILE)


def host_text(meter: Meter, name: str, units: str) -> str:
    """A guest string that must be valid Unicode."""
    if not units.isascii():
        meter.allocate(6 * len(units))
    try:
        return from_units(units, "strict")
    except UnicodeDecodeError:
        raise BadRequest(f"{name} holds half of a surrogate pair, so it is not text") from None


def require_text(meter: Meter, **arguments: str) -> None:
    for name, units in arguments.items():
        host_text(meter, name, units)
