"""`Intl.Collator` and `localeCompare`: texts compare by their weights, a level at a time."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING

from submilli.lang.builtins.intl.objects import CollationService
from submilli.lang.builtins.intl.options import choice, read_format
from submilli.lang.builtins.intl.weights import LETTERS, weights_of
from submilli.lang.utf16 import from_units
from submilli.lang.values.convert import to_string, truthy
from submilli.lang.values.model import UNDEFINED, Value, is_primitive

if TYPE_CHECKING:
    from submilli.lang.values.run import Run

_REMEMBERED = 4096
_CHUNK = 1024
_RECENT, _SHORT = 2048, 48  # How many texts a run remembers, and the longest.
_BYTES_PER_CHARACTER = 16


class _Level(dict[int, str]):
    """A table for `str.translate`, which gives one of each character's weights."""

    def __init__(self, index: int) -> None:
        self._index = index

    def __missing__(self, code: int) -> str:
        weight = weights_of(chr(code))[self._index]
        if len(self) >= _REMEMBERED:
            self.clear()
        self[code] = weight
        return weight


_LETTER, _ACCENT, _CASE, _CAPITAL = map(_Level, range(4))
_FINER_LEVELS = {
    "base": (),
    "accent": (_ACCENT,),
    "case": (_CAPITAL,),
    "variant": (_ACCENT, _CASE),
}
_PLAIN_VALUES = (True, False, *_FINER_LEVELS)
_ASCII_LETTERS = bytes(ord(LETTERS.get(chr(code).lower(), "\0")) for code in range(128)) * 2
_ASCII_IGNORED = bytes(code for code in range(128) if not _ASCII_LETTERS[code])
_NUMBER = re.compile("(0*)([0-9]+)")


def _letters(run: Run, text: str) -> str:
    """Pays for the memory of the finer levels too."""
    length = len(text)
    if text.isascii():
        run.meter.spend(3 + (length >> 4))
        if length > 256:
            run.meter.new_string(3 * length)
        return text.encode().translate(_ASCII_LETTERS, _ASCII_IGNORED).decode()
    run.meter.allocate(_BYTES_PER_CHARACTER * length)
    return _weigh(run, text, _LETTER)


def _weigh(run: Run, text: str, level: _Level) -> str:
    if text.isascii():
        run.meter.spend(4 + (len(text) >> 2))
        return text.translate(level)
    # A character's first weighing is slow, so a long text lets the meter see the clock.
    text = from_units(text, "surrogatepass")
    chunks = []
    for start in range(0, len(text), _CHUNK):
        chunk = text[start : start + _CHUNK]
        run.meter.spend(4 + 8 * len(chunk))
        chunks.append(chunk.translate(level))
    return "".join(chunks)


class _Recent(dict[tuple[str, bool], tuple[str, str]]):
    """A sort weighs each text many times, mostly in quick succession."""


def _prepare(run: Run, text: str, numeric: bool) -> tuple[str, str]:
    """The text to weigh, and its letter weights."""
    if len(text) > _SHORT or (text.isascii() and not numeric):
        text = _with_lengths(run, text) if numeric else text
        return text, _letters(run, text)
    run.meter.spend(2)
    recent = run.cache(_Recent)
    found = recent.get((text, numeric))
    if found is None:
        if len(recent) >= _RECENT:
            recent.clear()
        weighed = _with_lengths(run, text) if numeric else text
        found = recent[text, numeric] = weighed, _letters(run, weighed)
    return found


def _compare(run: Run, one: str, two: str, numeric: bool, finer: tuple[_Level, ...]) -> float:
    one, first = _prepare(run, one, numeric)
    two, second = _prepare(run, two, numeric)
    if first == second and one != two:
        for level in finer:
            first, second = _weigh(run, one, level), _weigh(run, two, level)
            if first != second:
                break
    return -1.0 if first < second else 1.0 if first > second else 0.0


def _with_lengths(run: Run, text: str) -> str:
    """Starts each number with its count of digits, so that a longer one sorts later."""
    run.meter.spend(5 + 2 * len(text))
    run.meter.allocate(64 * len(text))
    return _NUMBER.sub(lambda number: f"{len(number[2]):08}{number[2]}", text)


class Collator(CollationService):
    __slots__ = ("_numeric", "_sensitivity")

    def __init__(self, run: Run, locales: Value, options: Value) -> None:
        run.meter.spend(5)
        given = read_format(run, locales, options, ("numeric", "sensitivity"))
        self._numeric = truthy(given.get("numeric"))
        self._sensitivity = choice(run, given, "sensitivity", _FINER_LEVELS, "variant")

    def apply(self, run: Run, *args: Value) -> float:
        one = to_string(run, args[0])
        two = to_string(run, args[1])
        return _compare(run, one, two, self._numeric, _FINER_LEVELS[self._sensitivity])

    def sort_key(self, run: Run, text: str) -> str:
        """Keys compare by code point as their texts do by `apply`."""
        text = _with_lengths(run, text) if self._numeric else text
        run.meter.new_string(3 * len(text) + 2, text.isascii())
        key = _letters(run, text)
        for level in _FINER_LEVELS[self._sensitivity]:
            key += "\0" + _weigh(run, text, level)
        return key

    @staticmethod
    def are_plain(locales: Value, options: Value) -> bool:
        """Whether reading them runs no guest code."""
        if type(options) is dict and all(value in _PLAIN_VALUES for value in options.values()):
            return is_primitive(locales)
        return options is UNDEFINED and is_primitive(locales)


class _Latest:
    """A comparator repeats its options, and reading them costs more than comparing."""

    def __init__(self) -> None:
        self._arguments: tuple[Value, dict[str, Value]] | None = None
        self._collator: Collator | None = None

    def collator(self, run: Run, locales: Value, options: Value) -> Collator:
        if self._collator is not None and type(options) is dict:
            run.meter.spend(2)
            if (locales, options) == self._arguments:
                return self._collator
        collator = Collator(run, locales, options)
        if type(options) is dict and Collator.are_plain(locales, options):
            self._arguments, self._collator = (locales, options.copy()), collator
        return collator


def compare(
    run: Run, one: str, two: str, locales: Value = UNDEFINED, options: Value = UNDEFINED
) -> float:
    """`localeCompare`"""
    if locales is UNDEFINED and options is UNDEFINED:
        return _compare(run, one, two, False, (_ACCENT, _CASE))
    return run.cache(_Latest).collator(run, locales, options).apply(run, one, two)
