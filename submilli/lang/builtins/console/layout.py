"""Where Node breaks the lines of a value's entries, and how it quotes text."""

from __future__ import annotations

import math
import re

from submilli.lang.builtins.text import LONE_SURROGATE
from submilli.lang.utf16 import from_units

LINE_WIDTH = 80

_MAX_COLUMNS = 12
_ESCAPES = {"\b": "\\b", "\t": "\\t", "\n": "\\n", "\f": "\\f", "\r": "\\r", "\\": "\\\\"}
_TO_ESCAPE = r"[\x00-\x1f\\\x7f-\x9f]|" + LONE_SURROGATE


def quoted(text: str) -> str:
    """In the first kind of quotes that needs no escape."""
    if "\\" in text or not text.isprintable():
        text = re.sub(_TO_ESCAPE, _escape, text)
    if "'" not in text:
        return f"'{text}'"
    if '"' not in text:
        return f'"{text}"'
    if "`" not in text and "${" not in text:
        return f"`{text}`"
    return "'" + text.replace("'", "\\'") + "'"


def _escape(found: re.Match[str]) -> str:
    code = ord(found[0])
    return _ESCAPES.get(found[0]) or (f"\\x{code:02X}" if code < 256 else f"\\u{code:04x}")


def fits_on_a_line(opening: str, entries: list[str], indent: int) -> bool:
    length = indent + len(opening) + 10 + 2 * len(entries) + sum(map(len, entries))
    return length <= LINE_WIDTH and "\n" not in "".join([opening, *entries])


def in_columns(entries: list[str], count: int, indent: int, *, numeric: bool) -> list[str]:
    """The first `count` entries as rows of a table if they are short, then the others."""
    if max(map(len, entries[:count])) > 2 * LINE_WIDTH:
        return entries
    widths = [_width(entry) + 2 for entry in entries[:count]]
    total, widest = sum(widths), max(widths)
    if 3 * widest + indent >= LINE_WIDTH or (total / widest <= 5 and widest > 8):
        return entries
    # About a square, with characters 2.5 times as high as they are wide.
    biased = max(widest - 3 - math.sqrt(max(widest - total / len(entries), 0)), 1)
    square = math.floor(math.sqrt(2.5 * biased * count) / biased + 0.5)
    columns = min(square, (LINE_WIDTH - indent) // widest, _MAX_COLUMNS)
    if columns <= 1:
        return entries
    limits = [max(widths[column::columns], default=0) for column in range(columns)]
    rows = []
    for start in range(0, count, columns):
        row = ""
        for index in range(start, end := min(start + columns, count)):
            padding = " " * (limits[index - start] - widths[index])
            cell = entries[index] if index == end - 1 else entries[index] + ", "
            row += padding + cell if numeric else cell if index == end - 1 else cell + padding
        rows.append(row)
    return rows + entries[count:]


def _width(text: str) -> int:
    """In a terminal's cells."""
    if text.isascii():
        return len(text) - text.count("\n")
    from unicodedata import category, east_asian_width, normalize

    return sum(
        2 if east_asian_width(character) in "WF" else 1
        for character in normalize("NFC", from_units(text))
        if category(character) not in ("Mn", "Me", "Cf", "Cc")
    )
