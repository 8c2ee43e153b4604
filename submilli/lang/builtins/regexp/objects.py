"""`RegExp`: https://tc39.es/ecma262/#sec-regexp-regular-expression-objects"""

from __future__ import annotations

import re
from collections.abc import Callable
from typing import TYPE_CHECKING

from submilli.lang.builtins.regexp import matches, metering
from submilli.lang.builtins.regexp.parser import CONTROL_ESCAPES, SYNTAX_CHARACTERS
from submilli.lang.builtins.regexp.program import Program, compile_pattern
from submilli.lang.values.classes import NativeType, base_of
from submilli.lang.values.convert import WHITESPACE, reserve_string, to_integer, to_string
from submilli.lang.values.errors import describe, type_error
from submilli.lang.values.model import UNDEFINED, HostObject, TaggedArray, Value

if TYPE_CHECKING:
    from submilli.lang.values.run import Run

_BYTES = 96
_FLAG_NAMES = {
    "global": "g",
    "ignoreCase": "i",
    "multiline": "m",
    "dotAll": "s",
    "unicode": "u",
    "sticky": "y",
}
_LINE_END_ESCAPES = {"\n": "\\n", "\r": "\\r", "\u2028": "\\u2028", "\u2029": "\\u2029"}
_SOURCE_PART = r"(?s)\\.|\[(?:[^\]\\]|\\.)*+\]|/"
_TO_ESCAPE = (
    r"\A[0-9A-Za-z]|[\ud800-\udbff][\udc00-\udfff]|[\ud800-\udfff!-/:-@\[-^`{-~" + WHITESPACE + "]"
)


class RegExp(HostObject):
    __slots__ = ("_subject", "last_index", "program")

    def __init__(self, program: Program) -> None:
        self.program = program
        self.last_index: Value = 0.0
        self._subject: matches.Subject | None = None

    @property
    def flags(self) -> str:
        return self.program.flags

    @property
    def source(self) -> str:
        """As it can stand between slashes."""
        text = self.program.source
        if "/" in text:
            text = re.sub(_SOURCE_PART, lambda part: "\\/" if part[0] == "/" else part[0], text)
        if not text.isprintable():
            text = re.sub(r"(?s)\\?(.)", lambda one: _LINE_END_ESCAPES.get(one[1], one[0]), text)
        return text or "(?:)"

    def find(self, run: Run, text: str, start: int) -> matches.Match | None:
        program = self.program
        if matches.is_plain(program, text):
            return metering.search(run, program, text, start)
        subject = self._subject
        if subject is None or subject.units is not text:
            subject = matches.Subject(run, text, program.unicode)
            if program.moves:  # A loop over the matches then converts the text once.
                self._subject = subject
        return matches.find(run, program, subject, start)

    def advance(self, run: Run, text: str) -> matches.Match | None:
        """The next match, which moves `lastIndex` if the flags say so."""
        if not self.program.moves:
            return self.find(run, text, 0)
        start = max(to_integer(run, self.last_index), 0)
        match = self.find(run, text, start) if start <= len(text) else None
        self.last_index = 0.0 if match is None else float(match.end())
        return match


REGEXP = NativeType("RegExp", RegExp)


def create(run: Run, source: str, flags: str) -> RegExp:
    run.meter.allocate(_BYTES)
    return RegExp(compile_pattern(run, source, flags))


def literal(source: str, flags: str) -> Callable[[Run], RegExp]:
    """Evaluates one literal of one run."""
    program: Program | None = None

    def evaluate(run: Run) -> RegExp:
        nonlocal program
        if program is None:
            program = compile_pattern(run, source, flags)
            run.roots.append(program)
        run.meter.allocate(_BYTES)
        return RegExp(program)

    return evaluate


@REGEXP.constructor
def construct(run: Run, pattern: Value, flags: Value) -> RegExp:
    pattern = base_of(pattern)
    if type(pattern) is RegExp:
        source, inherited = pattern.program.source, pattern.flags
    else:
        source, inherited = "" if pattern is UNDEFINED else to_string(run, pattern), ""
    return create(run, source, inherited if flags is UNDEFINED else to_string(run, flags))


@REGEXP.conversion
def convert(run: Run, pattern: Value, flags: Value) -> RegExp:
    if type(pattern) is RegExp and flags is UNDEFINED:
        return pattern
    return construct(run, pattern, flags)


@REGEXP.method("exec")
def execute(run: Run, regexp: RegExp, value: Value) -> TaggedArray | None:
    text = value if type(value) is str else to_string(run, value)
    match = regexp.advance(run, text)
    return None if match is None else matches.match_array(run, regexp.program, text, match)


@REGEXP.method("test")
def test(run: Run, regexp: RegExp, value: Value) -> bool:
    text = value if type(value) is str else to_string(run, value)
    program = regexp.program
    if program.moves or (program.unicode and not text.isascii()):
        return regexp.advance(run, text) is not None
    return metering.search(run, program, text, 0) is not None


@REGEXP.method("toString")
def to_text(run: Run, regexp: RegExp) -> str:
    return f"/{source(run, regexp)}/{regexp.flags}"


@REGEXP.getter("source")
def source(run: Run, regexp: RegExp) -> str:
    length = len(regexp.program.source)
    run.meter.spend(2 + 2 * length)
    run.meter.new_string(2 * length + 8, ascii=False)
    return regexp.source


@REGEXP.getter("flags")
def flags(run: Run, regexp: RegExp) -> str:
    return regexp.flags


@REGEXP.getter("lastIndex")
def last_index(run: Run, regexp: RegExp) -> Value:
    return regexp.last_index


@REGEXP.setter("lastIndex")
def set_last_index(run: Run, regexp: RegExp, value: Value) -> None:
    regexp.last_index = value


def _define_flag(name: str, letter: str) -> None:
    @REGEXP.getter(name)
    def has_flag(run: Run, regexp: RegExp) -> bool:
        return letter in regexp.flags


for _name, _letter in _FLAG_NAMES.items():
    _define_flag(_name, _letter)


@REGEXP.static("escape")
def escape(run: Run, text: Value) -> str:
    if type(text) is not str:
        raise type_error(f"RegExp.escape takes a string, not {describe(text)}")
    run.meter.spend(4 + 4 * len(text))
    run.meter.allocate(64 * len(text))  # `sub` holds a string for each escape.
    escaped = re.sub(_TO_ESCAPE, _escaped, text)
    reserve_string(run, len(escaped), escaped.isascii())
    return escaped


def _escaped(match: re.Match[str]) -> str:
    character = match[0]
    if len(character) == 2:
        return character
    if character in SYNTAX_CHARACTERS:
        return "\\" + character
    for letter, control in CONTROL_ESCAPES.items():
        if character == control:
            return "\\" + letter
    code = ord(character)
    return f"\\x{code:02x}" if code <= 0xFF else f"\\u{code:04x}"
