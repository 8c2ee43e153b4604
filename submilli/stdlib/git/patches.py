"""The difference between two versions of a file, as `git diff` writes it."""

import codecs
import re
import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack
from typing import NamedTuple

from submilli.stdlib.diff import BYTES_PER_LINE, split_lines, unified_hunks
from submilli.stdlib.git.budget import Budget
from submilli.stdlib.git.formats import LINK, Content
from submilli.stdlib.git.names import to_bytes

_NEEDS_QUOTING = re.compile(r'[^ -~]|["\\]')
_ESCAPES = dict(zip('\a\b\t\n\v\f\r"\\', 'abtnvfr"\\', strict=True))
_WIDEST_CHARACTER = 4


class Side(NamedTuple):
    mode: int
    read: Callable[[], Content]


class Patch:
    def __init__(self, budget: Budget) -> None:
        self._budget = budget
        self.sections: list[str] = []
        self.binary_paths: list[str] = []

    def add(self, path: str, old: Side | None, new: Side | None) -> None:
        with ExitStack() as memory:
            before = self._text(old, memory)
            after = None if before is None else self._text(new, memory)
            if before is None or after is None:
                self.binary_paths.append(path)
            elif old and new and (old.mode == LINK) != (new.mode == LINK):
                self._add_section(path, old, None, before, "")
                self._add_section(path, None, new, "", after)
            else:
                self._add_section(path, old, new, before, after)

    def _text(self, side: Side | None, memory: ExitStack) -> str | None:
        """None for a binary file, which is read only as far as it takes to tell."""
        decoder = codecs.getincrementaldecoder("utf-8")()
        pieces = []
        try:
            for chunk in side.read().chunks if side else ():
                if b"\0" in chunk:
                    return None
                # The text is held whole, as lines, and in the patch.
                size = 3 * len(chunk) * (1 if chunk.isascii() else _WIDEST_CHARACTER)
                size += BYTES_PER_LINE * chunk.count(b"\n")
                memory.enter_context(self._budget.holding(size))
                pieces.append(decoder.decode(chunk))
            decoder.decode(b"", final=True)
        except UnicodeDecodeError:
            return None
        return "".join(pieces)

    def _add_section(
        self, path: str, old: Side | None, new: Side | None, before: str, after: str
    ) -> None:
        lines = [f"diff --git {_label('a', path)} {_label('b', path)}\n", *_mode_lines(old, new)]
        if before != after:
            end = "\t\n" if " " in path else "\n"
            lines.append(f"--- {_label('a', path)}{end}" if old else "--- /dev/null\n")
            lines.append(f"+++ {_label('b', path)}{end}" if new else "+++ /dev/null\n")
            work = self._budget.spend
            lines += unified_hunks(split_lines(before), split_lines(after), work, git_style=True)
        section = "".join(lines)
        self._budget.hold(2 * sys.getsizeof(section))  # Here, and again in the joined patch.
        self.sections.append(section)


def _mode_lines(old: Side | None, new: Side | None) -> Iterator[str]:
    if old and new:
        if old.mode != new.mode:
            yield f"old mode {old.mode:o}\nnew mode {new.mode:o}\n"
    elif new:
        yield f"new file mode {new.mode:o}\n"
    elif old:
        yield f"deleted file mode {old.mode:o}\n"


def _label(side: str, path: str) -> str:
    escaped, count = _NEEDS_QUOTING.subn(_escape, to_bytes(path).decode("latin-1"))
    return f'"{side}/{escaped}"' if count else f"{side}/{path}"


def _escape(found: re.Match[str]) -> str:
    return "\\" + _ESCAPES.get(found[0], f"{ord(found[0]):03o}")
