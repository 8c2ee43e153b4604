"""Replacement templates such as `$2, $1`: https://tc39.es/ecma262/#sec-getsubstitution"""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING

from submilli.lang.values.convert import join_text
from submilli.lang.values.model import Counted, Value

if TYPE_CHECKING:
    from submilli.lang.values.run import Run

_BEFORE, _AFTER = -1, -2
_SIGNS: dict[str, str | int] = {"$": "$", "&": 0, "`": _BEFORE, "'": _AFTER}


class Template(Counted):
    """Each part is text, a group's number, or one side of the match."""

    __slots__ = ("_parts",)

    def __init__(
        self, run: Run, text: str, group_count: int, names: Mapping[str, Sequence[int]]
    ) -> None:
        dollars = text.count("$")
        run.meter.spend(8 * dollars + (len(text) >> 4))
        run.meter.allocate(2 * len(text) + 200 * dollars)
        # Without a `>` ahead, each `$<` would read on to the end.
        named_until = text.rfind(">") if names else 0
        parts: list[str | int] = []
        done = 0
        for sign in re.finditer(r"\$(?:[$&`'<]|[0-9][0-9]?)", text):
            start, end = sign.span()
            token = sign[0][1:]
            if start < done:
                continue
            if token in _SIGNS:
                meaning: Sequence[str | int] = [_SIGNS[token]]
            elif token != "<":
                if int(token) > group_count:
                    token, end = token[0], start + 2
                meaning = [int(token) if 0 < int(token) <= group_count else "$" + token]
            elif start < named_until:
                end = text.index(">", start) + 1
                meaning = names.get(text[start + 2 : end - 1], ())  # At most one has a capture.
                run.meter.new_array(len(meaning))
            else:
                continue
            parts += text[done:start], *meaning
            done = end
        self._parts = [part for part in (*parts, text[done:]) if part != ""]

    def expand(self, run: Run, text: str, start: int, captured: Sequence[Value]) -> str:
        """`captured` holds the text that was matched at `start`, then each group's."""
        run.meter.spend(2 + len(self._parts))
        pieces = []
        for part in self._parts:
            if isinstance(part, str):
                pieces.append(part)
            elif part >= 0:
                pieces.append(captured[part] or "")
            else:
                first, last = (
                    (0, start) if part == _BEFORE else (start + len(captured[0]), len(text))
                )
                run.meter.new_string(last - first, text.isascii())
                pieces.append(text[first:last])
        return join_text(run, pieces)
