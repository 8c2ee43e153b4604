"""Reading a string's characters and parts, and finding one string in another."""

from __future__ import annotations

import math

from submilli.lang.builtins.text import substring
from submilli.lang.builtins.walking import new_iterator
from submilli.lang.values.classes import STRING, base_of
from submilli.lang.values.convert import WHITESPACE, to_integer, to_number, to_position, to_string
from submilli.lang.values.errors import type_error
from submilli.lang.values.iteration import GuestIterator, iterate
from submilli.lang.values.members import item_at
from submilli.lang.values.model import UNDEFINED, HostObject, Value
from submilli.lang.values.operators import strict_equals
from submilli.lang.values.run import Run

_SHORT_NEEDLE = 16
_LONG_TEXT = 30_000


@STRING.method("toString", "toLocaleString", "valueOf")
def value_of(run: Run, text: str) -> str:
    return text


@STRING.method("equals")
def equals(run: Run, text: str, other: Value) -> bool:
    return strict_equals(run, text, other)


@STRING.method("iterator")
def iterator(run: Run, text: str) -> GuestIterator:
    return new_iterator(run, iter(iterate(run, text)))


# Characters


@STRING.method("at")
def at(run: Run, text: str, index: Value) -> Value:
    position = to_integer(run, index)
    return item_at(run, text, position + len(text) if position < 0 else position)


@STRING.method("charAt")
def char_at(run: Run, text: str, index: Value) -> Value:
    return item_at(run, text, to_integer(run, index)) or ""


@STRING.method("charCodeAt")
def char_code_at(run: Run, text: str, index: Value) -> float:
    if type(index) is float and 0.0 <= index < len(text):
        return float(ord(text[math.trunc(index)]))
    position = to_integer(run, index)
    return float(ord(text[position])) if 0 <= position < len(text) else math.nan


@STRING.method("codePointAt")
def code_point_at(run: Run, text: str, index: Value) -> Value:
    position = to_integer(run, index)
    if not 0 <= position < len(text):
        return UNDEFINED
    high, low = ord(text[position]), text[position + 1 : position + 2]
    if 0xD800 <= high <= 0xDBFF and "\udc00" <= low <= "\udfff":
        return float(0x10000 + (high - 0xD800 << 10) + ord(low) - 0xDC00)
    return float(high)


# Parts


def _clamped(run: Run, value: Value, length: int, default: int) -> int:
    if value is UNDEFINED:
        return default
    position = to_integer(run, value)
    return 0 if position < 0 else position if position < length else length


@STRING.method("slice")
def slice_(run: Run, text: str, start: Value, end: Value) -> str:
    length = len(text)
    last = float(length) if end is UNDEFINED else end
    if type(start) is float is type(last) and 0.0 <= start <= last <= length:
        return substring(run, text, math.trunc(start), math.trunc(last))
    first = to_position(run, start, length, 0)
    return substring(run, text, first, to_position(run, end, length, length))


@STRING.method("substring")
def substring_(run: Run, text: str, start: Value, end: Value) -> str:
    length = len(text)
    one, other = _clamped(run, start, length, 0), _clamped(run, end, length, length)
    return substring(run, text, one, other) if one <= other else substring(run, text, other, one)


@STRING.method("substr")
def substr(run: Run, text: str, start: Value, length: Value) -> str:
    first = to_position(run, start, len(text), 0)
    rest = len(text) - first
    return substring(run, text, first, first + _clamped(run, length, rest, rest))


def _pay_to_trim(run: Run, text: str) -> None:
    if text[:1] in WHITESPACE or text[-1] in WHITESPACE:  # Otherwise Python makes no copy.
        run.meter.new_string(len(text), text.isascii())
        run.meter.spend(len(text) >> 4)


@STRING.method("trim")
def trim(run: Run, text: str) -> str:
    _pay_to_trim(run, text)
    return text.strip(WHITESPACE)


@STRING.method("trimStart", "trimLeft")
def trim_start(run: Run, text: str) -> str:
    _pay_to_trim(run, text)
    return text.lstrip(WHITESPACE)


@STRING.method("trimEnd", "trimRight")
def trim_end(run: Run, text: str) -> str:
    _pay_to_trim(run, text)
    return text.rstrip(WHITESPACE)


# Searching


def is_regexp(value: Value) -> bool:
    """By name, so that a program without one never loads the engine."""
    value = base_of(value)
    return isinstance(value, HostObject) and value.cls.name == "RegExp"


def _needle(run: Run, search: Value, method: str) -> str:
    if is_regexp(search):
        raise type_error(
            f"First argument to String.prototype.{method} must not be a regular expression"
        )
    return to_string(run, search)


def find(run: Run, text: str, needle: str, start: int) -> int:
    """One quick pass, which is paid for once its length is known."""
    found = text.find(needle, start)
    passed = (len(text) if found < 0 else found + len(needle)) - start
    if passed >> 5:
        pay_for_search(run, passed, len(text) - start, needle)
    return found


def pay_for_search(run: Run, passed: int, length: int, needle: str) -> None:
    """In a text that is not long, Python may compare most of the needle at every position."""
    run.meter.spend(passed * (1 + (len(needle) >> 4) if length < _LONG_TEXT else 1) >> 5)


@STRING.method("indexOf")
def index_of(run: Run, text: str, search: Value, start: Value = UNDEFINED) -> float:
    needle = to_string(run, search)
    return float(find(run, text, needle, _clamped(run, start, len(text), 0)))


@STRING.method("includes")
def includes(run: Run, text: str, search: Value, start: Value = UNDEFINED) -> bool:
    needle = search if type(search) is str else _needle(run, search, "includes")
    first = 0 if start is UNDEFINED else _clamped(run, start, len(text), 0)
    return find(run, text, needle, first) >= 0


@STRING.method("lastIndexOf")
def last_index_of(run: Run, text: str, search: Value, start: Value = UNDEFINED) -> float:
    needle = to_string(run, search)
    position = to_number(run, start)
    latest = len(text) if position != position else _clamped(run, position, len(text), 0)
    end = min(latest + len(needle), len(text))
    if len(needle) <= _SHORT_NEEDLE:
        found = text.rfind(needle, 0, end)
        run.meter.spend((end - found) * (1 + len(needle)) >> 7)
        return float(found)
    # Python's backward search can take the product of the two lengths; its forward one cannot.
    run.meter.new_string(end + len(needle), text.isascii() and needle.isascii())
    found = find(run, text[end - 1 :: -1], needle[::-1], 0) if end else -1
    return -1.0 if found < 0 else float(end - found - len(needle))


@STRING.method("startsWith")
def starts_with(run: Run, text: str, search: Value, start: Value = UNDEFINED) -> bool:
    needle = search if type(search) is str else _needle(run, search, "startsWith")
    if len(needle) > 64:
        run.meter.scan(len(needle))
    return text.startswith(needle, 0 if start is UNDEFINED else _clamped(run, start, len(text), 0))


@STRING.method("endsWith")
def ends_with(run: Run, text: str, search: Value, end: Value = UNDEFINED) -> bool:
    needle = search if type(search) is str else _needle(run, search, "endsWith")
    if len(needle) > 64:
        run.meter.scan(len(needle))
    return text.endswith(needle, 0, _clamped(run, end, len(text), len(text)))
