"""Finds the lines of host text that hold a match."""

from __future__ import annotations

from typing import TYPE_CHECKING

from submilli.lang.builtins.regexp import metering
from submilli.lang.builtins.regexp.program import compile_pattern
from submilli.lang.utf16 import to_units
from submilli.lang.values.meter import ITEM_BYTES
from submilli.lang.values.model import Counted

if TYPE_CHECKING:
    from submilli.lang.values.run import Run


class LineSearch(Counted):
    """Searches a text whole, with a pattern rewritten to see no further than a line."""

    __slots__ = ("_program", "_run")

    def __init__(self, run: Run, source: str, ignore_case: bool) -> None:
        self._run = run
        self._program = compile_pattern(run, source, "i" * ignore_case, by_line=True)

    def matching_lines(self, text: str) -> list[int]:
        """Numbered from 0. A line ends at LF or CRLF."""
        run = self._run
        if not text:
            return []
        run.meter.new_string(len(text), text.isascii())
        if not text.isascii():
            run.meter.spend(len(text) >> 2)
        text = to_units(text).replace("\r\n", "\n")
        text = text[:-1] if text[-1] in "\r\n" else text
        numbers: list[int] = []
        number = start = 0
        while (match := metering.search(run, self._program, text, start)) is not None:
            run.meter.allocate(2 * ITEM_BYTES)
            number += text.count("\n", start, match.start())
            numbers.append(number)
            number += 1
            start = text.find("\n", match.end()) + 1
            if not start:
                break
        return numbers
