"""Making long strings under the meter, and moving them to and from host text and UTF-8.

All of it works a piece at a time, so that the limits are looked at often.
"""

from __future__ import annotations

import codecs
from collections.abc import Iterable, Iterator

from submilli.lang.utf16 import encode_utf8, from_units, to_units
from submilli.lang.values.convert import reserve_string
from submilli.lang.values.meter import LARGE, Meter
from submilli.lang.values.model import MAX_STRING_LENGTH, Counted
from submilli.lang.values.run import Run

BOM = "\ufeff"
LONE_SURROGATE = "[\ud800-\udbff](?![\udc00-\udfff])|(?<![\ud800-\udbff])[\udc00-\udfff]"
BATCH = 512
"""So many short strings may be made before they are paid for."""

_PIECE = 64 * 1024
_FUEL_PER_PAIR = 8


def concatenate(run: Run, pieces: list[str], separator: str = "") -> str:
    if len(pieces) == 1:
        return pieces[0]
    length = sum(map(len, pieces)) + len(separator) * max(len(pieces) - 1, 0)
    reserve_string(run, length, separator.isascii() and all(map(str.isascii, pieces)))
    return separator.join(pieces)


def substring(run: Run, text: str, start: int, end: int) -> str:
    """`start` and `end` are within the text."""
    if end - start == len(text):
        return text
    if end <= start:
        return ""
    run.meter.new_string(end - start, text.isascii())
    return text[start:end] if end - start < LARGE else run.meter.watched_text(text[start:end])


class Builder(Counted):
    """Joins its pieces in batches, since many short strings take far more room than their text."""

    __slots__ = ("_chunks", "_length", "pieces", "run")

    def __init__(self, run: Run) -> None:
        self.run = run
        self.pieces: list[str] = []
        """A hot loop may append here, and call `flush` once there are more than `BATCH`."""
        self._chunks: list[str] = []
        self._length = 0

    def add(self, piece: str) -> None:
        self.pieces.append(piece)
        if len(self.pieces) > BATCH:
            self.flush()

    def flush(self) -> None:
        self.run.meter.spend(len(self.pieces))
        chunk = concatenate(self.run, self.pieces)
        self.pieces.clear()
        self._chunks.append(chunk)
        self._length += len(chunk)
        if self._length > MAX_STRING_LENGTH:
            reserve_string(self.run, self._length)

    def finish(self) -> str:
        if len(self.pieces) == 1:
            self.pieces.append("")  # Nobody has paid for a lone short piece yet.
        self.flush()
        return concatenate(self.run, self._chunks)


def pieces_of(units: str) -> Iterator[str]:
    """Slices of a guest string that cut no surrogate pair in two."""
    start = 0
    while start < len(units):
        end = start + _PIECE
        if "\ud800" <= units[end - 1 : end] <= "\udbff":
            end -= 1
        yield units[start:end]
        start = end


def host_text(meter: Meter, units: str, lone: str = "replace") -> str:
    """`from_units` under the meter. Lone surrogates are what takes time."""
    if units.isascii():
        return units
    if len(units) < _PIECE and units.isprintable():  # No surrogate is printable.
        meter.spend(2 + len(units) // 8)
        return units
    pieces = []
    for piece in pieces_of(units):
        meter.spend(2 + len(piece) // (8 if piece.isprintable() else 1))
        meter.new_string(len(piece), ascii=False)
        pieces.append(from_units(piece, lone))
    return joined(meter, pieces)


def guest_text(meter: Meter, text: str) -> str:
    """Host text that is new to the run, as a guest string."""
    if text.isascii():
        meter.new_string(len(text))
        return text
    if len(text) > _PIECE:
        pieces = []
        for start in range(0, len(text), _PIECE):
            pieces.append(guest_text(meter, text[start : start + _PIECE]))
        return joined(meter, pieces)
    length = len(text.encode("utf-16", "surrogatepass")) // 2 - 1  # Less the BOM.
    meter.spend(2 + len(text) // 16 + _FUEL_PER_PAIR * (length - len(text)))
    meter.new_string(length, ascii=False)
    return to_units(text) if length > len(text) else text


def joined(meter: Meter, pieces: list[str]) -> str:
    if len(pieces) > 1:
        meter.new_string(sum(map(len, pieces)), all(map(str.isascii, pieces)))
    return "".join(pieces)


def decode(
    meter: Meter,
    chunks: Iterable[bytes | bytearray | memoryview],
    decoder: codecs.IncrementalDecoder,
    final: bool = True,
) -> str:
    """Bytes as a guest string, with their BOM if they have one."""
    pieces = []
    for chunk in chunks:
        view = memoryview(chunk)
        for start in range(0, len(view), _PIECE):
            piece = view[start : start + _PIECE]
            meter.scan(len(piece))
            pieces.append(guest_text(meter, decoder.decode(piece)))
    if final and (unfinished := decoder.decode(b"", final=True)):
        pieces.append(unfinished)
    return joined(meter, pieces)


def encode(meter: Meter, units: str) -> Iterator[bytes]:
    """A guest string as pieces of UTF-8."""
    for piece in pieces_of(units):
        meter.spend(1 + len(piece) // (256 if piece.isascii() else 2))
        yield encode_utf8(piece)
