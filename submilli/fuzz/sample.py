"""What a generator hands to the checks."""

from __future__ import annotations

import re
from functools import cache
from pathlib import Path
from typing import Literal

from attrs import frozen

TEMPLATES = Path(__file__).parent / "templates"

TOKEN = re.compile(r"""\s*(?:"[^"\n]*"|\w+|[=!<>&|?.+*-]+|\S)""")

Kind = Literal["program", "filter", "blueprint"]

_PART_MARKS = re.compile("⦃[^⁞]*⁞|⦄")
_SPELLINGS = re.compile("⟦([^¦]*)¦([^⟧]*)⟧")


@frozen(repr=False)
class Sample:
    draft: str
    """The text, with marks. `⟦a¦b⟧` is two spellings of one meaning: see `generic`. `⦃a⁞b⦄` is
    `b`, which shrinking may replace with `a`."""
    kind: Kind = "program"
    valid: bool = False
    """It must compile or parse."""
    portable: bool = False
    """It is safe to run in Node, and must give the same result there."""
    greedy: bool = False
    """It tries to pass the limits, so the memory that it really takes is measured."""

    @property
    def plain_draft(self) -> str:
        return self._spelt(r"\1")

    @property
    def text(self) -> str:
        return self._completed(self.plain_draft)

    @property
    def generic(self) -> str:
        """The same meaning, spelt so that the runtime's fast paths do not apply."""
        return self._completed(self._spelt(r"\2"))

    def _spelt(self, choice: str) -> str:
        return _SPELLINGS.sub(choice, _PART_MARKS.sub("", self.draft))

    def _completed(self, text: str) -> str:
        return _with_helpers(text) if self.kind == "program" else text

    def __repr__(self) -> str:
        return self.text


def _with_helpers(text: str) -> str:
    for use, declaration in reversed(_helpers()):
        if use.search(text):
            text = f"{declaration}\n{text}"
    return text


@cache
def _helpers() -> list[tuple[re.Pattern[str], str]]:
    _comment, *paragraphs = (TEMPLATES / "helpers.ts").read_text("utf-8").strip().split("\n\n")
    return [(re.compile(rf"\b{re.findall('[A-Za-z]+', each)[1]}\b"), each) for each in paragraphs]
