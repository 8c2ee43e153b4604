"""Template literal types: building them, and matching text against them."""

from __future__ import annotations

import itertools
import math
import re
from collections.abc import Sequence

from submilli.lang.check.typesystem import construct, relations
from submilli.lang.check.typesystem import flags as F
from submilli.lang.check.typesystem.home import Home
from submilli.lang.check.typesystem.model import (
    STRING,
    Intrinsic,
    Literal,
    LiteralValue,
    Type,
    options_of,
    youngest,
)
from submilli.lang.check.typesystem.work import TooComplex, current
from submilli.lang.numerals import number_text

_MAX_TEXT = 100_000
_NUMBER = r"[-+]?(\d+\.?\d*|\.\d+)([eE][-+]?\d+)?"


class TemplateType(Type):
    """A pattern of strings such as `id-${number}`, with one more text than holes."""

    __slots__ = ("holes", "texts")

    def __init__(self, texts: Sequence[str], holes: Sequence[Type], home: Home) -> None:
        self.texts = texts
        self.holes = holes
        self._compose(F.STRING | F.PATTERN, holes, F.VARIABLE, home)
        self.key = self.home.intern(("`", *texts, *[hole.key for hole in holes]))


def value_text(value: LiteralValue) -> str:
    if isinstance(value, bool):
        return "true" if value else "false"
    if isinstance(value, int):
        return str(value) if value.bit_length() < 4096 else hex(value)
    return number_text(value) if isinstance(value, float) else value


def template(texts: Sequence[str], holes: Sequence[Type], home: Home) -> Type:
    choices = [options_of(hole) for hole in holes]
    count = math.prod(map(len, choices))
    if count > construct.MAX_OPTIONS:
        raise TooComplex
    current().spend(count)
    home = youngest(holes, home)
    return construct.union([_fill(texts, each, home) for each in itertools.product(*choices)])


def _fill(texts: Sequence[str], holes: Sequence[Type], home: Home) -> Type:
    new_texts = [texts[0]]
    new_holes: list[Type] = []
    for hole, text in zip(holes, texts[1:], strict=True):
        if isinstance(hole, Literal):
            new_texts[-1] += value_text(hole.value) + text
        elif isinstance(hole, Intrinsic) and hole.flags & F.NULLISH:
            new_texts[-1] += hole.name + text
        elif isinstance(hole, TemplateType):
            new_texts[-1] += hole.texts[0]
            new_texts += hole.texts[1:]
            new_texts[-1] += text
            new_holes += hole.holes
        else:
            new_holes.append(hole)
            new_texts.append(text)
    if sum(map(len, new_texts)) + len(new_holes) > _MAX_TEXT:
        raise TooComplex
    if not new_holes:
        return Literal(new_texts[0], home)
    if not any(new_texts) and all(hole is STRING for hole in new_holes):
        return STRING
    return TemplateType(new_texts, new_holes, home)


def split(source: Type, pattern: TemplateType) -> list[Type] | None:
    """What falls into each hole of `pattern`. Each takes as little as it can."""
    if isinstance(source, TemplateType):
        return _split_template(source, pattern)
    if not isinstance(source, Literal) or not isinstance(text := source.value, str):
        return None
    first, *middle, last = pattern.texts
    if len(text) < len(first) + len(last) or not (text.startswith(first) and text.endswith(last)):
        return None
    rest = text[len(first) : len(text) - len(last)]
    pieces = []
    for delimiter in middle:
        end = rest.find(delimiter) if delimiter else (1 if rest else -1)
        if end < 0:
            return None
        pieces.append(rest[:end])
        rest = rest[end + len(delimiter) :]
    return [Literal(piece, source.home) for piece in (*pieces, rest)]


def _split_template(source: TemplateType, pattern: TemplateType) -> list[Type] | None:
    if list(source.texts) == list(pattern.texts):
        return list(source.holes)
    marker = "\uffff"
    pieces = split(Literal(marker.join(source.texts), source.home), pattern)
    if pieces is None or any(marker in text for text in source.texts):
        return None
    holes = iter(source.holes)
    found = []
    for piece in pieces:
        texts = str(piece.key).split(marker)
        taken = [next(holes) for _ in texts[1:]]
        found.append(taken[0] if texts == ["", ""] else _fill(texts, taken, source.home))
    return found


def as_hole_type(piece: Type, hole: Type) -> Type:
    """Matched text as a number, bigint or boolean literal, where the hole asks for one."""
    if isinstance(piece, Literal) and isinstance(text := piece.value, str):
        if hole.flags & F.NUMBER and re.fullmatch(_NUMBER, text):
            return Literal(float(text), piece.home)
        if hole.flags & F.BIGINT and re.fullmatch(r"-?\d{1,1000}", text):
            return Literal(int(text), piece.home)
        if hole.flags & F.BOOLEAN and text in ("true", "false"):
            return Literal(text == "true", piece.home)
    return piece


def matches(source: Type, pattern: TemplateType) -> bool:
    pieces = split(source, pattern)
    return pieces is not None and all(
        hole is STRING or relations.assignable(as_hole_type(piece, hole), hole)
        for piece, hole in zip(pieces, pattern.holes, strict=True)
    )
