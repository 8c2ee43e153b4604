"""What `submilli:code` asks of its arguments, beyond their types."""

from functools import partial

from submilli.lang.utf16 import from_units
from submilli.lang.values.meter import Meter
from submilli.stdlib import arguments

MAX_RESULTS = 1000


class BadRequest(Exception):
    """The call cannot be carried out as written."""


whole_number = partial(arguments.whole_number, failure=BadRequest)


def valid_text(meter: Meter, name: str, units: str) -> str:
    """A guest string that must be valid Unicode."""
    if not units.isascii():
        meter.allocate(6 * len(units))
    try:
        return from_units(units, "strict")
    except UnicodeDecodeError:
        raise BadRequest(f"{name} holds half of a surrogate pair, so it is not text") from None


def require_text(meter: Meter, **texts: str) -> None:
    for name, units in texts.items():
        valid_text(meter, name, units)
