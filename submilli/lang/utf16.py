"""Guest strings are `str`s of UTF-16 units, so that length, index and order match JavaScript.

A character past U+FFFF is held as its two surrogates. Host text is converted on the way in and out.
"""

import re

_ASTRAL = re.compile("[\U00010000-\U0010ffff]")
_PIECE = 4096


def _split(match: re.Match[str]) -> str:
    offset = ord(match[0]) - 0x10000
    return chr(0xD800 + (offset >> 10)) + chr(0xDC00 + (offset & 0x3FF))


def to_units(text: str) -> str:
    """Host text as a guest string."""
    return text if text.isascii() else _ASTRAL.sub(_split, text)


def _well_formed(units: str) -> str:
    """UTF-7 joins pairs by itself, where UTF-16 calls an error handler for each surrogate."""
    return re.sub("[\ud800-\udfff]", "\ufffd", units.encode("utf-7").decode("utf-7"))


def from_units(units: str, lone: str = "replace") -> str:
    """A guest string as host text. `lone` is the codec error handler for a lone surrogate."""
    if units.isascii():
        return units
    if lone == "replace" and len(units) > _PIECE:
        pieces = re.finditer(f"(?s).{{1,{_PIECE}}}[\udc00-\udfff]?", units)
        return "".join(_well_formed(piece[0]) for piece in pieces)
    return units.encode("utf-16-le", "surrogatepass").decode("utf-16-le", lone)


def encode_utf8(units: str) -> bytes:
    """A guest string as UTF-8, with U+FFFD for each lone surrogate."""
    return from_units(units).encode()
