"""Text files under the meter: their BOM, their lines and their size."""

import codecs
from collections.abc import Iterable, Iterator

from submilli.lang.builtins.text import decode, encode
from submilli.lang.values.meter import ITEM_BYTES, STRING_BYTES, Meter


def decode_utf8(meter: Meter, chunks: Iterable[bytearray], errors: str) -> str:
    return decode(meter, chunks, codecs.getincrementaldecoder("utf-8")(errors))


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


def encoded_size(meter: Meter, units: str) -> int:
    return len(units) if units.isascii() else sum(map(len, encode(meter, units)))
