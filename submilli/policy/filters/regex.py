"""`matches`: patterns in the dialect of Rust's `regex` crate, run by RE2 in linear time.

The pattern is read in full and written again, so nothing that only RE2 knows gets through, and
whatever RE2 cannot do exactly is refused.

RE2's `\\b` knows only ASCII. For a pattern that has one, each character of the text is put between
two ASCII stand-ins of its own kind (word, line break, other), and each character of the pattern
steps over them. The boundaries between stand-ins are then the Unicode ones.
"""

import re
from collections.abc import Callable
from functools import lru_cache

import re2
from attrs import Factory, define, frozen

from submilli.policy.filters.regex_classes import WORD, ClassReader, PatternError, literal
from submilli.policy.filters.tree import FilterFault

_MAX_DEPTH = 250
_ANY = "(?s:.)"
_ASSERTIONS = {"A": r"\A", "z": r"\z", "b": r"\b", "B": r"\B"}
_COUNT = re.compile(r"\s*([0-9]{1,9})\s*(?:(,)\s*([0-9]{0,9})\s*)?\}")
_GROUP_NAME = re.compile(r"P?<([^\W\d][\w.\[\]]*)>")
_FLAGS = re.compile(r"([a-zA-Z]*)(?:-([a-zA-Z]+))?([:)])")
_SURROGATE = re.compile("[\ud800-\udfff]")


@frozen
class Translation:
    """`needed_text` is in every match. A `framed` pattern expects stand-ins in the text."""

    pattern: str
    needed_text: str
    framed: bool


def build(pattern: str, offset: int) -> Callable[[str], bool]:
    """A function that says whether a text has a match. `offset` is where faults point."""
    try:
        translation = translate(pattern)
        search = _compile(translation.pattern).search
    except PatternError as error:
        raise FilterFault(f"the pattern {error}", None, offset) from None
    if translation.framed:
        return lambda text: search(_utf8(_frame(text))) is not None
    return lambda text: search(_utf8(text)) is not None


@lru_cache(maxsize=16)
def translate(pattern: str) -> Translation:
    plain = _Translator(pattern, framed=False)
    written = plain.run()
    if plain.has_boundary:
        written = rf"\A(?s:...)*?{_Translator(pattern, framed=True).run()}"
    return Translation(written, plain.needed_text, plain.has_boundary)


@lru_cache(maxsize=16)
def _compile(pattern: str) -> "re2._Regexp":
    options = re2.Options()
    options.log_errors = False
    options.max_mem = 32 << 20
    try:
        return re2.compile(pattern.encode(), options)
    except re2.error as error:
        raise PatternError(f"is not supported: {error.args[0].decode()}") from None


def _utf8(text: str) -> bytes:
    try:
        return text.encode()
    except UnicodeEncodeError:
        return _SURROGATE.sub("\ufffd", text).encode()


def _frame(text: str) -> str:
    is_word = _compile(f"[{WORD}]").match
    table = {}
    for character in set(text):
        edge = "\n" if character == "\n" else "w" if is_word(_utf8(character)) else " "
        table[ord(character)] = edge + character + edge
    return text.translate(table)


@define
class _Group:
    """A group that is still open, with the flags to go back to when it closes."""

    outer_flags: frozenset[str]
    finished: list[str] = Factory(list)
    items: list[str] = Factory(list)
    can_repeat: bool = False

    def add(self, item: str) -> None:
        self.items.append(item)
        self.can_repeat = True

    def end_alternative(self) -> None:
        self.finished.append("".join(self.items))
        self.items = []
        self.can_repeat = False

    def close(self) -> str:
        self.end_alternative()
        return f"(?:{'|'.join(self.finished)})"


class _Translator(ClassReader):
    def __init__(self, pattern: str, framed: bool) -> None:
        super().__init__(pattern)
        self._framed = framed
        self._groups = [_Group(self.flags)]
        self._names: set[str] = set()
        self._literals: dict[int, str] = {}  # Plain characters outside groups, by item.
        self.has_boundary = False
        self.needed_text = ""

    def run(self) -> str:
        while character := self.take():
            self._step(character)
        if len(self._groups) > 1:
            raise PatternError("has a `(` that is not closed")
        (top,) = self._groups
        if not top.finished:
            runs = "".join(self._literals.get(i, "\0") for i in range(len(top.items)))
            self.needed_text = max(runs.replace("\ufffd", "\0").split("\0"), key=len)
        return top.close()

    def _step(self, character: str) -> None:
        group = self._groups[-1]
        match character:
            case "(":
                self._open_group()
            case ")":
                if len(self._groups) == 1:
                    raise PatternError("has a `)` that closes nothing")
                self.flags = self._groups.pop().outer_flags
                self._groups[-1].add(group.close())
            case "|":
                group.end_alternative()
            case "*" | "+" | "?":
                self._repeat(character)
            case "{":
                self._repeat(self._count())
            case "^":
                group.add("(?m:^)" if "m" in self.flags else r"\A")
            case "$":
                group.add("(?m:$)" if "m" in self.flags else r"\z")
            case ".":
                self._consume(_ANY if "s" in self.flags else r"[^\n]")
            case "[":
                self._consume(self.bracketed())
            case "\\":
                self._escape()
            case _:
                self._literal(character)

    def _escape(self) -> None:
        assertion = _ASSERTIONS.get(self.pattern[self.position : self.position + 1])
        if assertion is not None:
            self.position += 1
            self.has_boundary |= assertion in (r"\b", r"\B")
            self._groups[-1].add(assertion)
        elif (members := self.class_escape(alone=True)) is not None:
            self._consume(f"[{members}]")
        else:
            self._literal(self.character_escape())

    def _literal(self, character: str) -> None:
        if len(self._groups) == 1 and "i" not in self.flags:
            self._literals[len(self._groups[0].items)] = character
        self._consume(literal(character))

    def _consume(self, one_character: str) -> None:
        item = f"(?i:{one_character})" if "i" in self.flags else one_character
        self._groups[-1].add(f"{_ANY}{item}{_ANY}" if self._framed else item)

    def _count(self) -> str:
        count = self.read(_COUNT)
        if count is None:
            raise PatternError("has a malformed count: write `{2}`, `{2,}`, `{2,5}` or `\\{`")
        return f"{{{int(count[1])}{count[2] or ''}{int(count[3]) if count[3] else ''}}}"

    def _repeat(self, count: str) -> None:
        group = self._groups[-1]
        if not group.can_repeat:
            raise PatternError(f"has a `{count}` with nothing to repeat")
        self.skip("?")  # Being lazy changes which match is found, not whether there is one.
        group.items[-1] = f"(?:{group.items[-1]}){count}"
        if len(self._groups) == 1:
            self._literals.pop(len(group.items) - 1, None)

    def _open_group(self) -> None:
        outer = self.flags
        if self.skip("?"):
            if named := self.read(_GROUP_NAME):
                if named[1] in self._names:
                    raise PatternError(f"has two groups called `{named[1]}`")
                self._names.add(named[1])
            elif self._set_flags() == ")":
                self._groups[-1].can_repeat = False
                return
        if len(self._groups) > _MAX_DEPTH:
            raise PatternError(f"nests groups over {_MAX_DEPTH} deep")
        self._groups.append(_Group(outer))

    def _set_flags(self) -> str:
        """Read `i-s:` or `i-s)`, and give its last character."""
        found = self.read(_FLAGS)
        if found is None or found[0] == ")":
            raise PatternError(
                "has a kind of `(?` group that is not supported, such as lookaround, "
                "an atomic group or a comment"
            )
        on, off = found[1], found[2] or ""
        if (
            len(set(on + off)) < len(on + off)
            or set(on) - set("imsxUu")
            or set(off) - set("imsxUR")
        ):
            raise PatternError("has flags that are repeated or not supported: use `i m s x`")
        self.flags = self.flags.union(on).difference(off)
        return found[3]
