"""The one way to edit a file: read it, work out the new text, show the gate the diff, write."""

from collections.abc import Callable
from typing import NamedTuple

from submilli.lang.builtins.text import BOM, encode, joined
from submilli.lang.values.meter import ITEM_BYTES, STRING_BYTES, Meter
from submilli.lang.values.model import Value
from submilli.stdlib.code import sources
from submilli.stdlib.code.requests import valid_text
from submilli.stdlib.context import SessionRun
from submilli.stdlib.diff import split_lines, text_hunks
from submilli.stdlib.fs.access import FileAccess
from submilli.stdlib.fs.text import encoded_size
from submilli.vfs import FileError, Place, changes

CRLF_HINT = "; note that the file's lines end in CRLF"


class Diagnostic(NamedTuple):
    message: str
    line: int = 0
    hunk: int = 0


# A file's new text, or why the change cannot be placed. All text is guest strings.
Outcome = str | list[Diagnostic]


def unified_diff(meter: Meter, old: str, new: str) -> str:
    if old == new:
        meter.scan(len(old))
        return ""
    pieces = ["--- a\n+++ b\n"]
    for piece in text_hunks(old, new, meter.spend, meter.allocate):
        meter.new_string(len(piece), piece.isascii())
        pieces.append(piece)
    return joined(meter, pieces)


def spliced(meter: Meter, source: str, replacements: list[tuple[int, int, str]]) -> str:
    """`source` with other text from each start to each end. They are in order, and apart."""
    meter.new_string(len(source), source.isascii())
    pieces: list[str] = []
    position = 0
    for start, end, replacement in replacements:
        pieces += source[position:start], replacement
        position = end
    pieces.append(source[position:])
    return joined(meter, pieces)


def paid_lines(meter: Meter, source: str) -> list[str]:
    count = sources.count_lines(source)
    meter.spend(8 * count + len(source) // 16)
    meter.allocate(
        2 * count * (STRING_BYTES + ITEM_BYTES) + len(source) * (6 - 3 * source.isascii())
    )
    return split_lines(source)


def body_start(source: str) -> int:
    """Where the first line starts: after a BOM."""
    return int(source.startswith(BOM))


def rewrite(run: SessionRun, path: str, revise: Callable[[str], Outcome]) -> dict[str, Value]:
    meter = run.meter
    with sources.locate(run, path) as before:
        old = sources.whole_text(meter, before)
    outcome = revise(old)
    new, diagnostics = (outcome, []) if isinstance(outcome, str) else (old, outcome)
    diff = unified_diff(meter, old, new)
    length = encoded_size(meter, new)
    context = {"length": length, "diff": valid_text(meter, "the diff", diff)}
    with FileAccess(run).locate_for_write("fs.write", before.path, follow=True, **context) as place:
        place.require_changeable()
        if diff:
            _require_untouched(before, place)
            changes.write(place, encode(meter, new), length)
    return {
        "success": not diagnostics,
        "changed": bool(diff),
        "diff": diff,
        "diagnostics": [_describe(meter, diagnostic) for diagnostic in diagnostics],
    }


def _require_untouched(before: Place, now: Place) -> None:
    """An approval can take minutes, and what was approved is the diff against the old text."""
    first, second = (
        status and (status.st_ino, status.st_size, status.st_mtime_ns)
        for status in (before.status, now.status)
    )
    if first != second:
        raise FileError(f"{now.path} was changed by someone else during the edit; try it again")


def _describe(meter: Meter, diagnostic: Diagnostic) -> dict[str, Value]:
    message, line, hunk = diagnostic
    meter.new_object(3)
    meter.new_string(len(message), message.isascii())
    return {"hunk": float(hunk), "line": float(line), "message": message}
