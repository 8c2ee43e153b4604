"""The declarations of the built-ins as text, for people and models to read."""

from __future__ import annotations

import re
from functools import cache
from textwrap import dedent

from submilli.lang.builtins import DECLARATIONS

_HEADING = r"""(?x) (?:declare\ )? (?:readonly\ )?
    (?: (?:interface|type|class|namespace|function|var|const|static)\ (?=\w) )?
    (?P<name>\w+)?"""

_INTERFACES = {"console": "Console"}

Blocks = list[tuple[str, str]]
"""Declarations that stand side by side: each one's name, and its text with its doc comment."""


def names() -> list[str]:
    """The globals and the types, each once."""
    found = {name for name, _ in _top_level() if not name.endswith("Constructor")}
    return sorted(found.difference(_INTERFACES.values()), key=str.lower)


def declaration(name: str) -> str | None:
    """`name` may be dotted, as `Map.get` or `Temporal.Instant.from`. `None` if it is unknown."""
    first, *path = name.split(".")
    found = _named(_top_level(), first)
    for step in path:
        found = _named([member for text in found for member in _members(text)], step)
    is_compact = all(not text.endswith("\n}") for text in found)
    return ("\n" if is_compact else "\n\n").join(found) or None


def names_beside(name: str) -> list[str]:
    """What an unknown name may be meant for: the members of its owner, or else the globals."""
    owner = name.rpartition(".")[0]
    members = {each for _, text in _blocks(declaration(owner) or "") for each, _ in _members(text)}
    return [f"{owner}.{member}" for member in sorted(members) if member] or names()


def _named(blocks: Blocks, name: str) -> list[str]:
    wanted = (name, _INTERFACES.get(name, name + "Constructor")) if name else ()
    return [text for found, text in blocks if found in wanted]


@cache
def _top_level() -> Blocks:
    return [block for path in DECLARATIONS for block in _blocks(path.read_text("utf-8"))]


def _members(text: str) -> Blocks:
    body = re.search(r"(?ms)\{\n(.*)^\}\Z", text)
    return _blocks(dedent(body[1])) if body else []


def _blocks(text: str) -> Blocks:
    """A declaration starts at the margin, and goes on over lines that are indented or close it."""
    pattern = r"(?m)^(?:/\*\*(?s:.*?)\*/\n)?(?P<code>[^\s}/].*(?:\n+[ }].*)*)"
    blocks = []
    for found in re.finditer(pattern, text):
        heading = re.match(_HEADING, found["code"])
        blocks.append(((heading and heading["name"]) or "", found[0]))
    return blocks
