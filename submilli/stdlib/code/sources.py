"""Reading files that must be UTF-8 text: whole, or a few numbered lines in constant memory."""

import codecs
from bisect import bisect_left
from collections.abc import Iterator, Sequence

from submilli.lang.builtins.text import guest_text
from submilli.lang.values.meter import Meter
from submilli.lang.values.model import Value
from submilli.stdlib.code.requests import require_text
from submilli.stdlib.context import SessionRun
from submilli.stdlib.fs.access import MAX_READ_SIZE, for_reading
from submilli.stdlib.fs.text import decode_utf8, lines_of
from submilli.vfs import FileError, Place, Reader
from submilli.vfs.reader import BLOCK_SIZE


class NotText(FileError):
    def __init__(self, path: str) -> None:
        super().__init__(f"{path} is not UTF-8 text; fs.peek tells how it is encoded")


def locate(run: SessionRun, path: str) -> Place:
    require_text(run.meter, path=path)
    return for_reading(run, "fs.read", path, recursive=True)


def require_readable_size(reader: Reader) -> None:
    if reader.size > MAX_READ_SIZE:
        raise FileError(
            f"{reader.path} is larger than {MAX_READ_SIZE} bytes; read it with fs.lines instead"
        )


def whole_text(meter: Meter, place: Place) -> str:
    """A guest string, with the file's BOM if it has one."""
    with place.reader() as reader:
        require_readable_size(reader)
        try:
            return decode_utf8(meter, reader.chunks(BLOCK_SIZE), "strict")
        except UnicodeDecodeError:
            raise NotText(reader.path) from None


def blocks(meter: Meter, reader: Reader) -> Iterator[str]:
    """Host text in pieces of whole lines, without a BOM."""
    mark = codecs.BOM_UTF8
    for block in reader.line_blocks():
        meter.allocate(len(block) if block.isascii() else 4 * len(block))
        try:
            decoded = (block[len(mark) :] if mark and block.startswith(mark) else block).decode()
        except UnicodeDecodeError:
            raise NotText(reader.path) from None
        mark = b""
        if decoded:
            yield decoded


def count_lines(block: str) -> int:
    return block.count("\n") + (block[-1:] not in "\n")


def select_lines(meter: Meter, reader: Reader, wanted: Sequence[int]) -> tuple[dict[int, str], int]:
    """Those of the ascending line numbers that exist, as guest strings, and the line count."""
    found: dict[int, str] = {}
    total = 0
    for block in blocks(meter, reader):
        meter.scan(len(block))
        first, total = total + 1, total + count_lines(block)
        if numbers := wanted[bisect_left(wanted, first) : bisect_left(wanted, total + 1)]:
            lines = lines_of(meter, block)
            meter.spend(4 * len(numbers))
            meter.new_object(len(numbers))
            for number in numbers:
                found[number] = guest_text(meter, lines[number - first])
    return found, total


def numbered(meter: Meter, lines: dict[int, str], numbers: Sequence[int]) -> list[Value]:
    """Guest objects for those of `numbers` that are among `lines`."""
    meter.spend(1 + 3 * len(numbers))
    meter.new_array(len(numbers))
    objects: list[Value] = []
    for number in numbers:
        if number in lines:
            meter.new_object(2)
            objects.append({"line": float(number), "text": lines[number]})
    return objects
