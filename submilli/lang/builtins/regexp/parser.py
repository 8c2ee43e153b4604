"""Reads a JavaScript pattern, with the leniency of Annex B unless it has the `u` flag.

https://tc39.es/ecma262/#sec-patterns
"""

from __future__ import annotations

import re
from functools import lru_cache

from submilli.lang.builtins.regexp import charsets
from submilli.lang.builtins.regexp.charsets import Range
from submilli.lang.builtins.regexp.pieces import PatternError, Piece, Writer, require_size
from submilli.lang.utf16 import from_units, to_units

MAX_NESTING = 40
FLAGS = "gimsuy"
SYNTAX_CHARACTERS = "^$\\.*+?()[]{}|/"
CONTROL_ESCAPES = {"f": "\f", "n": "\n", "r": "\r", "t": "\t", "v": "\v"}

_SIMPLE_COUNTS = {"*": (0, None), "+": (1, None), "?": (0, 1)}
_SCRIPT_KEYS = ("Script", "sc", "Script_Extensions", "scx")

# Compiled on first use, by `re`'s own cache.
_LANDMARK = r"(?s)\\([1-9k])|\\.|\[(?:[^\]\\]|\\.)*+\]?|\((?:\?<(?![=!])([^>]*+)|(?!\?))"
_COUNTS = r"\{([0-9]+)(,([0-9]*))?\}"
_UNICODE_ESCAPE = r"\\u(?:\{([0-9a-fA-F]+)\}|([0-9a-fA-F]{4}))"


class Parser:
    """Hands each construct to a `Writer`, innermost first."""

    def __init__(self, source: str, writer: Writer) -> None:
        require_size(8 * len(source))
        self._unicode = "u" in writer.flags
        self._source = from_units(source, "surrogatepass") if self._unicode else source
        self._at = 0
        self._writer = writer
        self._opened = 0
        self._open: list[int] = []
        self._names_in_force: set[str] = set()
        self._depth = self._size = 0
        self.deepest = 0
        self.group_count = 0
        self.names: dict[str, list[int]] = {}
        """Groups in different alternatives may share a name."""
        self._survey()

    def _survey(self) -> None:
        """What `\\2` and `\\k` mean depends on groups that may come later."""
        if "(" not in self._source:
            return
        for landmark in re.finditer(_LANDMARK, self._source):
            self._writer.has_references |= landmark[1] is not None
            if landmark[0][0] == "(":
                self.group_count += 1
                if landmark[2] is not None:
                    self.names.setdefault(_group_name(landmark[2]), []).append(self.group_count)

    def parse(self) -> Piece:
        pattern = self._disjunction()
        if self._at < len(self._source):
            raise PatternError("Unmatched ')'")
        return pattern

    def _peek(self) -> str:
        return self._source[self._at : self._at + 1]

    def _take(self, text: str) -> bool:
        found = self._source.startswith(text, self._at)
        self._at += found * len(text)
        return found

    def _take_match(self, pattern: str) -> re.Match[str] | None:
        match = re.compile(pattern).match(self._source, self._at)
        if match:
            self._at = match.end()
        return match

    def _strictly_invalid(self, reason: str) -> None:
        if self._unicode:
            raise PatternError(reason)

    # Structure

    def _disjunction(self) -> Piece:
        options = []
        outer, declared = self._names_in_force, set[str]()
        size_before = self._size
        while True:
            self._names_in_force = outer.copy()
            terms = []
            while self._peek() not in ("", "|", ")"):
                terms.append(self._term())
                self._size += terms[-1].size
                require_size(self._size)
            options.append(self._writer.sequence(terms))
            declared |= self._names_in_force
            if not self._take("|"):
                self._names_in_force, self._size = declared, size_before
                return self._writer.choice(options)

    def _term(self) -> Piece:
        writer = self._writer
        character = self._peek()
        if self._counts() is not None:
            raise PatternError("Nothing to repeat")
        self._at += 1
        if character in "^$":
            return writer.edge(start=character == "^")
        if character == "\\" and (self._take("b") or self._take("B")):
            return writer.boundary(negated=self._source[self._at - 1] == "B")
        if character == "(":
            opener = next((kind for kind in ("=", "!", "<=", "<!") if self._take("?" + kind)), "")
            atom = self._lookaround(opener) if opener else self._group()
            if opener and (self._unicode or opener[0] == "<"):
                return atom
        else:
            atom = self._atom(character)
        counts = self._counts()
        return atom if counts is None else writer.repeat(atom, *counts, lazy=self._take("?"))

    def _atom(self, character: str) -> Piece:
        if character == ".":
            return self._writer.dot()
        if character == "[":
            return self._character_class()
        if character == "\\":
            return self._atom_escape()
        if character in "]{}":
            self._strictly_invalid("Lone quantifier brackets")
        return self._writer.character(ord(character))

    def _counts(self) -> tuple[int, int | None] | None:
        character = self._peek()
        if character in _SIMPLE_COUNTS:
            self._at += 1
            return _SIMPLE_COUNTS[character]
        match = self._take_match(_COUNTS) if character == "{" else None
        if match is None:
            return None
        least = _number(match[1])
        most = _number(match[3]) if match[3] else None if match[2] else least
        if most is not None and most < least:
            raise PatternError("numbers out of order in {} quantifier")
        return least, most

    # Groups

    def _body(self) -> Piece:
        self._depth += 1
        self.deepest = max(self.deepest, self._depth)
        if self._depth > MAX_NESTING:
            raise PatternError(f"Groups are nested more than {MAX_NESTING} deep")
        body = self._disjunction()
        if not self._take(")"):
            raise PatternError("Unterminated group")
        self._depth -= 1
        return body

    def _lookaround(self, opener: str) -> Piece:
        writer = self._writer
        outer, writer.backward = writer.backward, opener[0] == "<"
        body = self._body()
        writer.backward = outer
        return writer.look(opener, body)

    def _group(self) -> Piece:
        writer = self._writer
        if self._take("?<"):
            name = self._name()
            if name in self._names_in_force:
                raise PatternError("Duplicate capture group name")
            self._names_in_force.add(name)
        elif self._take("?"):
            outer = writer.flags
            writer.flags = self._modified(outer)
            body = self._body()
            writer.flags = outer
            return body
        self._opened += 1
        self._open.append(self._opened)
        body = self._body()
        return writer.capture(self._open.pop(), body)

    def _modified(self, flags: str) -> str:
        """The flags inside `(?:` or `(?i-s:`."""
        if self._take(":"):
            return flags
        match = self._take_match("([ims]*)(?:-([ims]*))?:")
        added, removed = match.groups("") if match else ("", "")
        if not 0 < len(added + removed) == len(set(added + removed)):
            raise PatternError("Invalid group")
        return "".join(set(flags + added) - set(removed))

    def _name(self) -> str:
        match = self._take_match("([^>]*)>")
        return _group_name(match[1] if match else "")

    def _reference(self, numbers: list[int]) -> Piece:
        # Inside a group, its own capture is always unset.
        return self._writer.reference([number for number in numbers if number not in self._open])

    # Escapes

    def _atom_escape(self) -> Piece:
        start = self._at
        if self._peek().isdigit() and (digits := self._take_match("[1-9][0-9]*")):
            if _number(digits[0]) <= self.group_count:
                return self._reference([int(digits[0])])
            self._at = start
        if (self.names or self._unicode) and self._take("k"):
            if not self._take("<"):
                raise PatternError("Invalid named reference")
            numbers = self.names.get(self._name())
            if numbers is None:
                raise PatternError("Invalid named capture referenced")
            return self._reference(numbers)
        ranges: list[Range] = []
        properties: list[str] = []
        if self._class_escape(ranges, properties):
            return self._writer.one_of(ranges, properties)
        return self._writer.character(self._character_escape(in_class=False))

    def _class_escape(self, ranges: list[Range], properties: list[str]) -> bool:
        """Read `\\d` or one of its kind into the lists."""
        letter = self._peek()
        if letter in ("p", "P") and self._unicode:
            match = self._take_match(r"[pP]\{(?:([A-Za-z_]{1,20})=)?([A-Za-z0-9_]{1,40})\}")
            name = match and _property(match[1], match[2])
            if not name:
                raise PatternError("Invalid property name")
            properties.append(self._writer.property(name, negated=letter == "P"))
            return True
        if letter not in ("d", "D", "s", "S", "w", "W"):
            return False
        self._at += 1
        sets = {"d": charsets.DIGITS, "s": charsets.SPACE, "w": self._writer.word()}
        ranges += sets[letter] if letter.islower() else charsets.complement(sets[letter.lower()])
        return True

    def _character_escape(self, *, in_class: bool) -> int:
        character = self._peek()
        if not character:
            raise PatternError("\\ at end of pattern")
        if character in "cxu01234567" and (code := self._coded_escape(in_class)) is not None:
            return code
        if character not in SYNTAX_CHARACTERS + "fnrtv" + "-" * in_class:
            self._strictly_invalid("Invalid escape")
        if character == "c":
            return ord("\\")  # The `c` is then a character of its own.
        if character == "k" and self.names:
            raise PatternError("Invalid escape")
        self._at += 1
        return ord(CONTROL_ESCAPES.get(character, character))

    def _coded_escape(self, in_class: bool) -> int | None:
        take = self._take_match
        if match := take("c[A-Za-z0-9_]" if in_class and not self._unicode else "c[A-Za-z]"):
            return ord(match[0][1]) % 32
        if self._unicode:
            if match := take(r"u([dD][89abAB][0-9a-fA-F]{2})\\u([dD][c-fC-F][0-9a-fA-F]{2})"):
                return ord(from_units(chr(int(match[1], 16)) + chr(int(match[2], 16))))
            if match := take(r"u\{0*((?:10|[0-9a-fA-F])?[0-9a-fA-F]{1,4})\}"):
                return int(match[1], 16)
        if match := take("x[0-9a-fA-F]{2}|u[0-9a-fA-F]{4}"):
            return int(match[0][1:], 16)
        match = take("0(?![0-9])" if self._unicode else "[0-3][0-7]{0,2}|[4-7][0-7]?")
        return int(match[0], 8) if match else None

    # Character classes

    def _character_class(self) -> Piece:
        negated = self._take("^")
        listed: list[Range] = []
        escaped: list[Range] = []  # These already hold every case.
        properties: list[str] = []
        while not self._take("]"):
            first = self._class_atom(escaped, properties)
            members = [first]
            if not self._source.startswith("-]", self._at) and self._take("-"):
                last = self._class_atom(escaped, properties)
                if first is not None and last is not None:
                    if first > last:
                        raise PatternError("Range out of order in character class")
                    listed.append((first, last))
                    continue
                self._strictly_invalid("Invalid character class")
                members += ord("-"), last
            listed += [(code, code) for code in members if code is not None]
        return self._writer.one_of(self._writer.in_any_case(listed) + escaped, properties, negated)

    def _class_atom(self, ranges: list[Range], properties: list[str]) -> int | None:
        """One character, or `None` after reading a set into the lists."""
        character = self._peek()
        if not character:
            raise PatternError("Unterminated character class")
        self._at += 1
        if character != "\\":
            return ord(character)
        if self._take("b"):
            return ord("\b")
        if self._class_escape(ranges, properties):
            ranges[:] = charsets.merged(ranges)
            return None
        return self._character_escape(in_class=True)


def _number(digits: str) -> int:
    """A count or a group's number. One past ten digits is as good as any larger."""
    return int(digits.lstrip("0")[:11] or "0")


def _group_name(written: str) -> str:
    def unescape(match: re.Match[str]) -> str:
        return chr(min(int(match[1] or match[2], 16), charsets.LAST_CODE_POINT))

    name = from_units(re.sub(_UNICODE_ESCAPE, unescape, written) if "\\" in written else written)
    if not name.replace("$", "_").isidentifier():
        raise PatternError("Invalid capture group name")
    return to_units(name)


@lru_cache(maxsize=256)
def _property(key: str | None, value: str) -> str | None:
    """The engine's name for `\\p{key=value}`, if there is such a property."""
    if key is None and value in ("Any", "ASCII", "Assigned"):
        return value
    if value.islower() and value not in ("cntrl", "digit", "punct", "space"):
        return None  # The engine would ignore the case.
    if key is None:
        candidates = [f"gc={value}", f"{value}=Yes"]
    elif key in ("General_Category", "gc", *_SCRIPT_KEYS):
        candidates = [f"{key}={value}"]
    else:
        return None
    import regex

    for name in candidates:
        try:
            regex.compile(f"\\p{{{name}}}")
        except regex.error:
            continue
        return name
    return None
