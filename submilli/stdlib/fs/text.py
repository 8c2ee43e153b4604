"""Metered conversion between file bytes and guest strings, a piece at a time."""

import codecs
from collections.abc import Iterable, Iterator

from submilli.lang.utf16 import encode_utf8, to_units
from submilli.lang.values.meter import ITEM_BYTES, STRING_BYTES, Meter
from submilli.vfs.disk import Buffer

BOM = "\ufeff"
_PIECE = 64 * 1024
_FUEL_PER_PAIR = 8


def guest_text(meter: Meter, text: str) -> str:
    """Host text that is new to the run, as a guest string."""
    if text.isascii():
        meter.new_string(len(text))
        return text
    pieces = []
    for start in range(0, len(text), _PIECE):
        piece = text[start : start + _PIECE]
        length = len(piece.encode("utf-16-le", "surrogatepass")) // 2
        meter.spend(2 + len(piece) // 16 + _FUEL_PER_PAIR * (length - len(piece)))
        meter.new_string(length, ascii=False)
        pieces.append(to_units(piece) if length > len(piece) else piece)
    return joined(meter, pieces)


def joined(meter: Meter, pieces: list[str]) -> str:
    if len(pieces) > 1:
        meter.new_string(sum(map(len, pieces)), all(map(str.isascii, pieces)))
    return "".join(pieces)


def decode(meter: Meter, chunks: Iterable[Buffer], errors: str) -> str:
    """UTF-8 as a guest string, with its BOM if it has one."""
    decoder = codecs.getincrementaldecoder("utf-8")(errors)
    pieces = []
    for chunk in chunks:
        view = memoryview(chunk)
        for start in range(0, len(view), _PIECE):
            piece = view[start : start + _PIECE]
            meter.scan(len(piece))
            pieces.append(guest_text(meter, decoder.decode(piece)))
    if unfinished := decoder.decode(b"", final=True):
        pieces.append(unfinished)
    return joined(meter, pieces)


def without_bom(chunks: Iterator[bytearray]) -> Iterator[bytearray]:
    for first in chunks:
        if first.startswith(codecs.BOM_UTF8):
            del first[: len(codecs.BOM_UTF8)]
        if first:
            yield first
        break
    yield from chunks


def lines_of(meter: Meter, block: str) -> list[str]:
    """The lines of a block of whole lines, without LF or CRLF."""
    count = block.count("\n") + 1
    meter.spend(count + len(block) // 64)
    meter.allocate(count * (STRING_BYTES + ITEM_BYTES) + len(block) * (2 - block.isascii()))
    lines = (block.replace("\r\n", "\n") if "\r" in block else block).split("\n")
    if not lines[-1]:
        lines.pop()
    return lines


def encode(meter: Meter, units: str) -> Iterator[bytes]:
    """A guest string as pieces of UTF-8."""
    start = 0
    while start < len(units):
        end = start + _PIECE
        if "\ud800" <= units[end - 1 : end] <= "\udbff":
            end -= 1  # Keeps a surrogate pair in one piece.
        piece = units[start:end]
        meter.spend(1 + len(piece) // (256 if piece.isascii() else 8))
        yield encode_utf8(piece)
        start = end


def encoded_size(meter: Meter, units: str) -> int:
    return len(units) if units.isascii() else sum(map(len, encode(meter, units)))
