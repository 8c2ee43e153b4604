"""Writes each JavaScript construct in the syntax of the `regex` engine, with what it may cost.

Guest group N is the named group `gN`. Two rules of JavaScript's loops need hidden groups:
each round forgets the captures of the last, and a round that matches nothing fails.
"""

from __future__ import annotations

import math
from collections.abc import Sequence

from submilli.lang.builtins.regexp import charsets
from submilli.lang.builtins.regexp.charsets import Range

MAX_SIZE = 1_048_576
GUARD = 16
"""Bytes per character in which a loop remembers where it has failed."""

_NODE = 110  # Bytes of one node of a compiled pattern.
_LITERAL = 16
_LONGEST_LITERAL = 100  # The engine prepares to search for a literal in cubic, untimed work.
_LITERAL_BREAK = r"(?!\b\B)"
_STRIDE = 4096
_LARGEST_COUNT = 1 << 30  # More than any string's length.
_IN_ANY_CASE = {
    **dict.fromkeys(("Lu", "Ll", "Lt", "Uppercase_Letter", "Lowercase_Letter"), "Cased_Letter"),
    **dict.fromkeys(("Uppercase", "Lowercase", "Upper", "Lower"), "Cased"),
}
_NO_GROUPS: frozenset[int] = frozenset()


class PatternError(Exception):
    """The pattern is not valid. The text is the reason alone."""


class Piece:
    """A part of a pattern."""

    __slots__ = (
        "anchored",
        "certain",
        "groups",
        "literal",
        "nullable",
        "single",
        "size",
        "stack",
        "text",
    )

    def __init__(self, text: str, size: int, parts: Sequence[Piece] = ()) -> None:
        """By default, `parts` one after another."""
        self.text = text
        self.size = size
        """Compiled bytes."""
        self.single = False
        """Whether it matches exactly one character."""
        self.nullable = True
        """Whether it can match without taking any."""
        self.anchored: bool = bool(parts) and parts[0].anchored
        """Whether it matches at the start of the text only."""
        self.groups = self.certain = _NO_GROUPS
        """The groups in it, and those that every match of it sets."""
        self.literal = 0
        """How many characters it has that stand for themselves."""
        self.stack = 0.0
        """Bytes of backtracking space per character of the text."""
        for part in parts:
            self.size += part.size
            self.nullable &= part.nullable
            self.literal += part.literal
            self.stack += part.stack
            if part.groups:
                self.groups |= part.groups
                self.certain |= part.certain
        require_size(self.size)


def require_size(size: int) -> None:
    if size > MAX_SIZE:
        raise PatternError(f"Regular expression too large: the limit is {MAX_SIZE:,} bytes")


def _one_character(text: str, size: int) -> Piece:
    piece = Piece(text, size)
    piece.single, piece.nullable = True, False
    return piece


class Writer:
    """`flags` and `backward` describe the place that the parser has reached."""

    def __init__(self, flags: str, *, by_line: bool = False, strided: bool = False) -> None:
        self.flags = flags
        self.backward = False
        self.by_line = by_line
        """No match crosses a line feed, and `^` and `$` are a line's ends."""
        self.strided = strided
        """No step reads far. The engine looks at its clock once in 256 steps, however long."""
        self.has_references = False
        self.forgotten: set[int] = set()
        """Groups that a loop empties as a round starts. `tN` is then the last true capture."""
        self.checks = 0
        """Hidden groups that test a round for being empty."""
        self.peeks = False
        """Whether a group can capture outside the match."""
        self._case_work = 0

    # Characters

    def character(self, code: int) -> Piece:
        if "i" in self.flags or (self.by_line and code == 10):
            return self.one_of(self.in_any_case([(code, code)]))
        return self._literal(code)

    def _literal(self, code: int) -> Piece:
        piece = _one_character(charsets.spell(code), _LITERAL)
        piece.literal = 1
        return piece

    def in_any_case(self, ranges: list[Range]) -> list[Range]:
        if "i" not in self.flags:
            return ranges
        others = charsets.other_cases(charsets.merged(ranges), "u" in self.flags)
        self._case_work += len(others)
        require_size(self._case_work)
        return ranges + others

    def word(self) -> list[Range]:
        return charsets.FOLDED_WORD if "i" in self.flags and "u" in self.flags else charsets.WORD

    def property(self, name: str, *, negated: bool) -> str:
        """A member for `one_of`."""
        wider = _IN_ANY_CASE.get(name.removeprefix("gc=").removesuffix("=Yes"))
        if wider and "i" in self.flags:
            return r"\p{Any}" if negated else f"\\p{{{wider}}}"
        return f"\\{'P' if negated else 'p'}{{{name}}}"

    def dot(self) -> Piece:
        return self.one_of([] if "s" in self.flags else charsets.LINE_ENDS, negated=True)

    def one_of(
        self, ranges: list[Range], properties: Sequence[str] = (), negated: bool = False
    ) -> Piece:
        if properties:
            members = charsets.spell_ranges(charsets.merged(ranges)) + "".join(properties)
            text = f"[{'^' * negated}{members}]"
            size = _NODE * (len(ranges) + len(properties))
            return _one_character(text, size)
        outside = charsets.merged(ranges) if negated else charsets.complement(ranges)
        if self.by_line:
            outside = charsets.merged([*outside, (10, 10)])
        inside = charsets.complement(outside)
        if not outside:
            return _one_character("(?s:.)", _NODE)
        if len(inside) == 1 and inside[0][0] == inside[0][1]:
            return self._literal(inside[0][0])
        # The engine mistakes `[^a]|[^b]` for `[^ab]`, so one range is never written negated.
        if not inside or 1 < len(outside) < len(inside):
            return _one_character(f"[^{charsets.spell_ranges(outside)}]", _NODE * len(outside))
        return _one_character(f"[{charsets.spell_ranges(inside)}]", _NODE * len(inside))

    # Assertions

    def edge(self, *, start: bool) -> Piece:
        """`^` or `$`"""
        if self.by_line:
            return Piece("(?m:^)" if start else "(?m:$)", _NODE)
        if "m" in self.flags:
            ends = charsets.spell_ranges(charsets.LINE_ENDS)
            return Piece(f"(?{'<' * start}![^{ends}])", 6 * _NODE)
        piece = Piece(r"\A" if start else r"\Z", _NODE)
        piece.anchored = start
        return piece

    def boundary(self, *, negated: bool) -> Piece:
        if self.word() is charsets.WORD:
            return Piece(r"(?a:\B)" if negated else r"(?a:\b)", _NODE)
        word = self.one_of(self.word()).text
        inner, outer = ("=", "!") if negated else ("!", "=")
        return Piece(f"(?:(?<={word})(?{inner}{word})|(?<!{word})(?{outer}{word}))", 36 * _NODE)

    def look(self, opener: str, body: Piece) -> Piece:
        """`opener` is `=`, `!`, `<=` or `<!`."""
        piece = Piece(f"(?{opener}{body.text})", 3 * _NODE, [body])
        piece.nullable, piece.anchored = True, False
        if body.groups:
            self.peeks = True
            if body.stack:
                piece.stack = math.inf  # The engine keeps all captures of all rounds.
        return piece

    # Groups

    def capture(self, number: int, body: Piece) -> Piece:
        # `finish` fills the two NULs, once it is known whether a loop forgets this group.
        piece = Piece(f"\0<{number}\0{body.text}\0>{number}\0", 3 * _NODE, [body])
        piece.groups |= {number}
        piece.certain |= {number}
        return piece

    def reference(self, numbers: Sequence[int]) -> Piece:
        """A group that has no capture matches the empty string."""
        text = "".join(f"(?(g{number})(?P=g{number}))" for number in numbers)
        return Piece(f"(?{'i' * ('i' in self.flags)}:{text})", 4 * _NODE * len(numbers))

    def sequence(self, parts: Sequence[Piece]) -> Piece:
        if len(parts) == 1:
            return parts[0]
        texts = []
        unbroken = 0
        for part in parts:
            unbroken += part.literal
            if unbroken > _LONGEST_LITERAL:
                texts.append(_LITERAL_BREAK)
                unbroken = part.literal
            texts.append(part.text)
        return Piece("".join(texts), _NODE, parts)

    def choice(self, options: Sequence[Piece]) -> Piece:
        if len(options) == 1:
            return options[0]
        piece = Piece(f"(?:{'|'.join(option.text for option in options)})", _NODE, options)
        piece.size += _NODE * len(options)
        piece.nullable = any(option.nullable for option in options)
        piece.anchored = all(option.anchored for option in options)
        piece.certain = _NO_GROUPS
        return piece

    # Loops

    def repeat(self, body: Piece, least: int, most: int | None, lazy: bool) -> Piece:
        if most is not None and most >= _LARGEST_COUNT:
            most = None
        # The engine writes out the rounds that must match.
        piece = Piece("", 3 * _NODE + least * max(body.size, _NODE), [body])
        piece.nullable |= least == 0
        piece.anchored = False
        if least == 0:
            piece.certain = _NO_GROUPS
        if body.single:
            piece.text = self._repeat_character(body.text, least, most, lazy)
        else:
            piece.text = self._repeat_group(body, least, most, lazy)
        if most is not None and most <= 8:
            piece.stack *= max(most, 1)
        else:
            piece.stack += GUARD if body.single else _NODE + body.size // 2
        return piece

    def _repeat_character(self, text: str, least: int, most: int | None, lazy: bool) -> str:
        if most is not None or not self.strided:
            return text + _quantifier(least, most, lazy)
        stride = f"{text}{{0,{_STRIDE}}}+"
        stride = f"(?<={text}){stride}" if self.backward else f"{stride}(?={text})"
        return self._in_order(
            f"{text}{{{least}}}" if least else "",
            f"(?:{stride}){_quantifier(0, None, lazy)}",
            text + _quantifier(0, _STRIDE, lazy),
        )

    def _repeat_group(self, body: Piece, least: int, most: int | None, lazy: bool) -> str:
        text = body.text
        if most is None or most > 1:
            stale = body.groups if self.has_references else body.groups - body.certain
            self.forgotten |= stale
            text = self._in_order("".join(f"(?P<g{number}>)" for number in sorted(stale)), text)
        if not body.nullable or least == most:
            return f"(?:{text}){_quantifier(least, most, lazy)}"
        self.checks += 1
        # Only an empty capture can be matched again at the end of the text.
        name = f"e{self.checks}"
        filled = self._in_order(f"(?P<{name}>{text})", f"(?=(?s:.*+)(?!(?P={name})))")
        further = None if most is None else most - least
        return self._in_order(
            f"(?:{text}){{{least}}}" if least else "",
            f"(?:{filled}){_quantifier(0, further, lazy)}",
        )

    def _in_order(self, *steps: str) -> str:
        return "".join(reversed(steps) if self.backward else steps)

    def finish(self, pattern: Piece) -> str:
        """The engine's pattern."""
        parts = pattern.text.split("\0")
        for index in range(1, len(parts), 2):
            number = int(parts[index][1:])
            names = "tg" if number in self.forgotten else "g"
            opens = parts[index][0] == "<"
            parts[index] = "".join(f"(?P<{name}{number}>" if opens else ")" for name in names)
        return "".join(parts)


def _quantifier(least: int, most: int | None, lazy: bool) -> str:
    return f"{{{least},{'' if most is None else most}}}{'?' * lazy}"
