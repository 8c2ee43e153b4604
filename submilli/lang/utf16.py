"""Guest strings are `str`s of UTF-16 units, so that length, index and order match JavaScript.

A character past U+FFFF is held as its two surrogates. Host text is converted on the way in and out.
"""

import re

_ASTRAL = re.compile("[\U00010000-\U0010ffff]")


def _split(match: re.Match[str]) -> str:
    offset = ord(match[0]) - 0x10000
    return chr(0xD800 + (offset >> 10)) + chr(0xDC00 + (offset & 0x3FF))


def to_units(text: str) -> str:
    """Host text as a guest string."""
    return text if text.isascii() else _ASTRAL.sub(_split, text)


def from_units(units: str, lone: str = "replace") -> str:
    """A guest string as host text. `lone` is the codec error handler for a lone surrogate."""
    if units.isascii():
        return units
    return units.encode("utf-16-le", "surrogatepass").decode("utf-16-le", lone)


def encode_utf8(units: str) -> bytes:
    """A guest string as UTF-8, with U+FFFD for each lone surrogate."""
    return from_units(units).encode()
