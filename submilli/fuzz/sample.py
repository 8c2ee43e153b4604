"""What a generator hands to the checks."""

from __future__ import annotations

import re
from functools import cache
from pathlib import Path
from typing import Literal

from attrs import frozen

TEMPLATES = Path(__file__).parent / "templates"

Kind = Literal["program", "filter", "blueprint"]

_SPELLINGS = re.compile("⟦([^¦]*)¦([^⟧]*)⟧")


@frozen(repr=False)
class Sample:
    draft: str
    """The text. `⟦a¦b⟧` in it stands for two spellings of one meaning: see `generic`."""
    kind: Kind = "program"
    valid: bool = False
    """It must compile or parse."""
    portable: bool = False
    """It is safe to run in Node, and must give the same result there."""
    greedy: bool = False
    """It tries to pass the limits, so the memory that it really takes is measured."""

    @property
    def plain_draft(self) -> str:
        return _SPELLINGS.sub(r"\1", self.draft)

    @property
    def text(self) -> str:
        return self._completed(self.plain_draft)

    @property
    def generic(self) -> str:
        """The same meaning, spelt so that the runtime's fast paths do not apply."""
        return self._completed(_SPELLINGS.sub(r"\2", self.draft))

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
