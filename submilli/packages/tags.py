"""`@capability name { field: value, ... }`: which fields a function's check reports."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from typing import Final

from attrs import frozen

from submilli.lang.syntax.doc_comments import DocComment, DocTag, parse_doc_comment
from submilli.lang.syntax.source import Source
from submilli.policy.capabilities import Capability, Field

UNKNOWN: Final = object()
"""Stands for a value that is not known until the code runs."""

_NAME = re.compile(r"([^\s{]+)\s*")
_STRING = r""""(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*'"""
_PUNCTUATION = re.compile(rf"{_STRING}|=>|[][(){{}}<>,]")
_BINDING = re.compile(r"(?s)([\w$]+)(?:\s*:\s*(.+))?")
_PARAMETER = re.compile(r"\$[\w$]+(?:\.[\w$]+)*")
_NUMBER = re.compile(r"-?[0-9]+(?:\.[0-9]+)?(?:[eE][-+]?[0-9]+)?")
_KEYWORDS = {"true": (True, "boolean"), "false": (False, "boolean"), "null": (None, "null")}
_COMMENT = re.compile(r"(?s)/\*\*(?!/)(.*?)(\*/|\Z)")


class MalformedTag(Exception):
    """Its message says what is wrong."""


@frozen
class Binding:
    """A field: a parameter or its property (`path`), a constant (`value`), or computed."""

    field: str
    start: int
    end: int
    path: tuple[str, ...] = ()
    type: str = "unknown"
    value: object = UNKNOWN


@frozen
class Tag:
    name: str
    bindings: tuple[Binding, ...]
    start: int
    end: int


def parse_tag(tag: DocTag) -> Tag:
    name = _NAME.match(tag.raw)
    if name is None:
        raise MalformedTag("it has no name")
    spans = _entries(tag.raw, name.end()) if tag.raw.startswith("{", name.end()) else ()
    bindings = tuple(_binding(tag.raw[start:end], tag.text_start + start) for start, end in spans)
    if len({binding.field for binding in bindings}) < len(bindings):
        raise MalformedTag("a field is named twice")
    return Tag(name[1], bindings, tag.start, tag.end)


def tags_of(comment: DocComment) -> Iterator[Tag]:
    """The well-formed ones. A build warns about the others."""
    for tag in comment.tags:
        if tag.name == "capability":
            with suppress(MalformedTag):
                yield parse_tag(tag)


def scan_capabilities(sources: Iterable[Source]) -> tuple[Capability, ...]:
    """The names and fields of every tag, found without parsing: all that binding a rule needs."""
    summaries: dict[str, str] = {}
    fields: dict[str, set[str]] = {}
    for source in sources:
        for found in _COMMENT.finditer(source.text):
            if found[2] and "@capability" in found[1]:
                comment = parse_doc_comment(source, found.start())
                for tag in tags_of(comment):
                    summaries[tag.name] = summaries.get(tag.name) or comment.summary
                    fields.setdefault(tag.name, set()).update(each.field for each in tag.bindings)
    return tuple(
        Capability(name, summaries[name], tuple(map(Field, sorted(fields[name]))))
        for name in sorted(fields)
    )


def _entries(text: str, opening: int) -> Iterator[tuple[int, int]]:
    """The spans between the commas of the braces that open at `opening`."""
    depth, start = 0, opening + 1
    for mark in _PUNCTUATION.finditer(text, opening):
        depth += (mark[0] in ("(", "[", "{", "<")) - (mark[0] in (")", "]", "}", ">"))
        if depth == 0 and mark[0] != "}":
            break
        if depth == 0 or (depth == 1 and mark[0] == ","):
            if depth or text[start : mark.start()].strip():
                yield start, mark.start()
            if depth == 0:
                return
            start = mark.end()
    raise MalformedTag("its `{` is not closed")


def _binding(text: str, offset: int) -> Binding:
    found = _BINDING.fullmatch(text.strip())
    if found is None:
        raise MalformedTag(f"`{' '.join(text.split())}` is not `field` or `field: value`")
    field, value = found[1], " ".join((found[2] or f"${found[1]}").split())
    start = offset + len(text) - len(text.lstrip())
    place = field, start, start + len(found[0])
    if value.startswith("$"):
        if not _PARAMETER.fullmatch(value):
            raise MalformedTag(f"`{value}` is not `$parameter` or `$parameter.property`")
        return Binding(*place, path=tuple(value[1:].split(".")))
    if re.fullmatch(_STRING, value):
        return Binding(*place, type="string", value=re.sub(r"\\(.)", r"\1", found[2][1:-1]))
    if _NUMBER.fullmatch(value):
        return Binding(*place, type="number", value=float(value))
    constant, type = _KEYWORDS.get(value, (UNKNOWN, value))
    return Binding(*place, type=type, value=constant)
