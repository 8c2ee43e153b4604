"""A module's text, and the line and column of an offset in it."""

from bisect import bisect_right
from itertools import accumulate


class Source:
    """Named text. Offsets in nodes and diagnostics index `text`, in code points.

    `text` has no byte order mark, and every line of it ends in LF, as JavaScript itself has it
    in the one place where a line ending can be observed: inside a template literal.
    """

    __slots__ = ("_line_starts", "name", "text")

    def __init__(self, name: str, text: str) -> None:
        self.name = name
        self.text = text.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n")
        self._line_starts: list[int] | None = None

    def line(self, offset: int) -> int:
        """The line that holds `offset`, counted from 1."""
        return bisect_right(self._line_starts or self._starts(), offset)

    def position(self, offset: int) -> tuple[int, int]:
        """The line and column of `offset`, both counted from 1."""
        line = self.line(offset)
        return line, offset - self._starts()[line - 1] + 1

    def offset(self, line: int, column: int) -> int:
        """The inverse of `position`."""
        return self._starts()[line - 1] + column - 1

    def line_text(self, line: int) -> str:
        """One line, without its ending."""
        starts = self._starts()
        return self.text[starts[line - 1] : starts[line] - 1]

    def _starts(self) -> list[int]:
        if self._line_starts is None:
            lengths = (len(line) + 1 for line in self.text.split("\n"))
            self._line_starts = list(accumulate(lengths, initial=0))
        return self._line_starts
