"""Characters and character classes of a `matches` pattern, rewritten for RE2.

A class is kept as its *members*: the text between `[` and `]` in RE2's syntax, so a union is a
concatenation. RE2 has no other set operation, and each is derived from the complement.
"""

import re
from array import array
from functools import lru_cache

import re2

# Alphabetic, marks, digits, connectors and joiners. The ranges are the symbols that are Alphabetic.
WORD = (
    r"\pL\pM\p{Nl}\p{Nd}\p{Pc}\x{200c}\x{200d}"
    r"\x{24b6}-\x{24e9}\x{1f130}-\x{1f149}\x{1f150}-\x{1f169}\x{1f170}-\x{1f189}"
)
_PERL_CLASSES = {"d": r"\p{Nd}", "s": r"\t-\r\x{85}\pZ", "w": WORD}
_NO_MEMBERS = r"\x{d800}"  # No text holds a surrogate by the time it is searched.
_CONTROLS = {"a": "\a", "f": "\f", "n": "\n", "r": "\r", "t": "\t", "v": "\v"}
_HEX = re.compile(r"(?i:[xu]\{([0-9a-f]{1,8})\})|x(\w{2})|u(\w{4})|U(\w{8})", re.ASCII)
_PERL = re.compile("[dswDSW]")
_PROPERTY = re.compile(r"([pP])(?:([A-Za-z])|\{([^}]*)\})")
_ASCII_CLASS = re.compile(
    r"\[:\^?(?:alnum|alpha|ascii|blank|cntrl|digit|graph|lower|print|punct|space|upper|word|xdigit):\]"
)
_SET_OPERATOR = re.compile("&&|--|~~")
_LAYOUT = re.compile(r"(?:\s+|#.*)*")
_MAX_CLASS_DEPTH = 32
_MAX_COMPLEMENTS = 64


class PatternError(Exception):
    """Its message goes on from the words "the pattern"."""


def literal(character: str) -> str:
    return rf"\x{{{ord(character):x}}}"


class ClassReader:
    """A position in a pattern, with the flags in force there."""

    def __init__(self, pattern: str) -> None:
        self.pattern = pattern
        self.position = 0
        self.flags: frozenset[str] = frozenset()
        self._complements = 0

    def peek(self) -> str:
        """The next character that counts, or `""` at the end."""
        if "x" in self.flags:
            self.read(_LAYOUT)
        return self.pattern[self.position : self.position + 1]

    def take(self) -> str:
        character = self.peek()
        self.position += len(character)
        return character

    def skip(self, character: str) -> bool:
        found = self.peek() == character
        self.position += found
        return found

    def read(self, token: re.Pattern[str]) -> re.Match[str] | None:
        found = token.match(self.pattern, self.position)
        if found:
            self.position = found.end()
        return found

    def character_escape(self) -> str:
        """The character that the escape after a backslash stands for."""
        if code := self.read(_HEX):
            try:
                character = chr(int(code[code.lastindex or 0].replace("_", "?"), 16))
                character.encode()
            except (ValueError, OverflowError):
                raise PatternError(f"has `\\{code[0]}`, which is not a character") from None
            return character
        character = self.pattern[self.position : self.position + 1]
        self.position += 1
        if character in _CONTROLS:
            return _CONTROLS[character]
        if character in "<>" or character.isalnum() or not character.isascii():
            raise PatternError(f"has the escape `\\{character}`, which is not supported")
        return character

    def class_escape(self, alone: bool = False) -> str | None:
        """The members of `\\d` or `\\p{..}`, if that follows. When `alone` they may start `^`."""
        if perl := self.read(_PERL):
            members = _PERL_CLASSES[perl[0].lower()]
            if perl[0].islower():
                return members
            return f"^{members}" if alone else self._complement(members)
        if named := self.read(_PROPERTY):
            name = named[2] or named[3]
            # RE2's `C` leaves out the unassigned code points, which belong to it.
            if name == "C" or not name.isidentifier():
                raise PatternError(f"has the property `{name}`, which is not supported")
            return rf"\{named[1]}{{{name}}}"
        return None

    def bracketed(self) -> str:
        """A whole class in RE2's syntax. Its `[` has been read."""
        negation = "^" if self.skip("^") else ""
        return f"[{negation}{self._members(depth=1)}]"

    def _members(self, depth: int) -> str:
        if depth > _MAX_CLASS_DEPTH:
            raise PatternError(f"nests classes over {_MAX_CLASS_DEPTH} deep")
        members = ""
        while self.skip("-"):
            members += literal("-")
        if not members and self.skip("]"):
            members = literal("]")
        members += self._union(depth)
        while operator := self.read(_SET_OPERATOR):
            members = self._combine(operator[0], members, self._union(depth))
        self.position += 1
        return members

    def _union(self, depth: int) -> str:
        """The items up to the next set operator or the closing `]`."""
        items = [_NO_MEMBERS]
        while self.peek() != "]" and not _SET_OPERATOR.match(self.pattern, self.position):
            if ascii_class := self.read(_ASCII_CLASS):
                items.append(ascii_class[0])
            elif not self.skip("["):
                items.append(self._range())
            elif self.skip("^"):
                items.append(self._complement(self._members(depth + 1)))
            else:
                items.append(self._members(depth + 1))
        return "".join(items)

    def _range(self) -> str:
        low, members = self._class_item()
        if self.peek() != "-" or self.pattern[self.position + 1 : self.position + 2] in "]-":
            return members
        self.position += 1
        high, _ = self._class_item()
        if not low or not high or low > high:
            raise PatternError("has a range that does not run from a character to a later one")
        return f"{members}-{literal(high)}"

    def _class_item(self) -> tuple[str, str]:
        """The item's character (`""` if it is a class) and its members."""
        character = self.take()
        if not character:
            raise PatternError("has a `[` that is not closed")
        if character == "\\":
            if (members := self.class_escape()) is not None:
                return "", members
            character = self.character_escape()
        return character, literal(character)

    def _combine(self, operator: str, left: str, right: str) -> str:
        without = self._complement
        if operator == "&&":
            return without(without(left) + without(right))
        only_left = without(without(left) + right)
        return only_left if operator == "--" else only_left + without(without(right) + left)

    def _complement(self, members: str) -> str:
        self._complements += 1
        if self._complements > _MAX_COMPLEMENTS:
            raise PatternError("has too many set operations in its classes")
        return _complement(members, "i" in self.flags)


@lru_cache(maxsize=_MAX_COMPLEMENTS)
def _complement(members: str, ignore_case: bool) -> str:
    """Asks RE2 which characters are outside the class, so its tables are the only ones."""
    options = re2.Options()
    options.log_errors = False
    options.case_sensitive = not ignore_case
    try:
        outside = re2.compile(f"[^{members}]+".encode(), options)
    except re2.error as error:
        raise PatternError(f"is not supported: {error.args[0].decode()}") from None
    runs = (run[0].decode() for run in outside.finditer(_every_character()))
    return _NO_MEMBERS + "".join(f"{literal(run[0])}-{literal(run[-1])}" for run in runs)


@lru_cache(maxsize=1)
def _every_character() -> bytes:
    return array("I", range(0x110000)).tobytes().decode("utf-32", "ignore").encode()
