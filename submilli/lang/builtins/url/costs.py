"""The price of parsing, escaping and unescaping the text of a URL."""

from __future__ import annotations

from typing import TYPE_CHECKING

from submilli.lang.utf16 import from_units
from submilli.lang.values.meter import STRING_BYTES

if TYPE_CHECKING:
    from submilli.lang.values.run import Run

_LONGEST_HOST = 6_000  # The parser refuses a longer one before it does the work.


def url_text(run: Run, units: str) -> str:
    """A guest string as host text, with its parse as a URL paid for."""
    run.meter.spend(100)
    pay_for_escapes(run, units)
    if not units.isascii():  # Punycode takes quadratic time.
        run.meter.spend(min(len(units), _LONGEST_HOST) ** 2 >> 6)
    return from_units(units)


def pay_for_escapes(run: Run, units: str) -> None:
    """A unit is at most three bytes, and an escaped byte is three characters."""
    size = len(units) * (1 if units.isascii() else 3)
    run.meter.spend(10 + size)
    run.meter.new_string(3 * size)


def pay_for_decoding(run: Run, units: str) -> None:
    escapes = units.count("%")
    run.meter.spend(10 + 4 * escapes + (len(units) >> (3 if units.isascii() else 0)))
    run.meter.allocate(STRING_BYTES * escapes)  # The decoder holds a piece for each.
    run.meter.new_string(len(units), ascii=False)
