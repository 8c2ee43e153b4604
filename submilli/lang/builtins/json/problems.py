"""Says what is wrong with text that is not JSON, in Node's words, which programs pass on."""

from __future__ import annotations

import re

from submilli.lang.values.errors import Thrown, syntax_error
from submilli.lang.values.model import MAX_DEPTH
from submilli.lang.values.run import Run

_SPACE = re.compile(r"[ \t\n\r]*")
_STRING_BODY = re.compile(r'(?:[^"\\\x00-\x1f]++|\\["\\/bfnrt]|\\u[0-9a-fA-F]{4})*+')
_HEX_DIGITS = re.compile("[0-9a-fA-F]*")
_DIGITS = re.compile("[0-9]*")
_WORDS = {"t": "true", "f": "false", "n": "null"}
_CLOSERS = {"[": "]", "{": "}"}
_MISTAKEN_VALUES = ("undefined", "NaN", "Infinity", "[object Object]")
_CONTEXT = 10


def first_problem(run: Run, text: str) -> Thrown:
    try:
        _Reader(run, text).read()
    except _Problem as problem:
        return syntax_error(str(problem))
    raise AssertionError("valid JSON was refused")


class _Problem(Exception):
    pass


class _Reader:
    def __init__(self, run: Run, text: str) -> None:
        self._run = run
        self._text = text
        self._at = 0

    def read(self) -> None:
        closers: list[str] = []
        while True:
            first = self._next()
            if first not in _CLOSERS:
                self._scalar(first)
            elif len(closers) == MAX_DEPTH:
                raise self._placed(f"More than {MAX_DEPTH} levels of nesting in JSON")
            else:
                self._at += 1
                closers.append(_CLOSERS[first])
                if self._next() != closers[-1]:
                    if first == "{":
                        self._key("Expected property name or '}' in JSON")
                    continue
            while closers and self._next() == closers[-1]:
                self._at += 1
                closers.pop()
            if not closers:
                break
            after = "array element" if closers[-1] == "]" else "property value"
            self._expect(",", f"Expected ',' or '{closers[-1]}' after {after} in JSON")
            if closers[-1] == "}":
                self._key("Expected double-quoted property name in JSON")
        if self._next():
            raise self._placed("Unexpected non-whitespace character after JSON")

    def _peek(self) -> str:
        return self._text[self._at : self._at + 1]

    def _skip(self, pattern: re.Pattern[str]) -> int:
        """How many characters it passed."""
        found = pattern.match(self._text, self._at)
        passed = found.end() - self._at if found else 0
        self._run.meter.spend(5 + (passed >> 3))
        self._at += passed
        return passed

    def _next(self) -> str:
        self._skip(_SPACE)
        return self._peek()

    def _expect(self, character: str, message: str) -> None:
        if self._next() != character:
            raise self._placed(message)
        self._at += 1

    def _key(self, message: str) -> None:
        self._expect('"', message)
        self._rest_of_string()
        self._expect(":", "Expected ':' after property name in JSON")

    def _scalar(self, first: str) -> None:
        if first == '"':
            self._at += 1
            self._rest_of_string()
        elif first in _WORDS:
            for letter in _WORDS[first]:
                if self._peek() != letter:
                    raise self._unexpected()
                self._at += 1
        elif first == "-" or "0" <= first <= "9":
            self._number()
        else:
            raise self._unexpected()

    def _rest_of_string(self) -> None:
        self._skip(_STRING_BODY)
        if self._take('"'):
            return
        if not self._peek():
            raise self._placed("Unterminated string in JSON")
        if not self._take("\\"):
            raise self._placed("Bad control character in string literal in JSON")
        if self._take("u"):
            self._skip(_HEX_DIGITS)
            raise self._placed("Bad Unicode escape in JSON")
        if "\0" <= self._peek() <= "\xff":
            raise self._placed("Bad escaped character in JSON")
        raise self._unexpected()

    def _take(self, *characters: str) -> bool:
        taken = self._peek() in characters
        self._at += taken
        return taken

    def _number(self) -> None:
        self._take("-")
        if self._take("0"):
            if "0" <= self._peek() <= "9":
                raise self._unexpected()
        elif not self._skip(_DIGITS):
            raise self._placed("No number after minus sign in JSON")
        if self._take(".") and not self._skip(_DIGITS):
            raise self._placed("Unterminated fractional number in JSON")
        if self._take("e", "E"):
            self._take("+", "-")
            if not self._skip(_DIGITS):
                raise self._placed("Exponent part is missing a number in JSON")

    def _placed(self, message: str) -> _Problem:
        text, at = self._text, self._at
        line = 1 + text.count("\n", 0, at) + text.count("\r", 0, at) - text.count("\r\n", 0, at)
        column = at - max(text.rfind("\n", 0, at), text.rfind("\r", 0, at))
        return _Problem(f"{message} at position {at} (line {line} column {column})")

    def _unexpected(self) -> _Problem:
        text, at, found = self._text, self._at, self._peek()
        if not found:
            return _Problem("Unexpected end of JSON input")
        if found == '"':
            return self._placed("Unexpected string in JSON")
        if found == "-" or "0" <= found <= "9":
            return self._placed("Unexpected number in JSON")
        if text in _MISTAKEN_VALUES:
            return _Problem(f'"{text}" is not valid JSON')
        if len(text) <= 2 * _CONTEXT:
            excerpt = f'"{text}"'
        else:
            before = "..." if at >= _CONTEXT else ""
            after = "..." if at < len(text) - _CONTEXT else ""
            excerpt = f'{before}"{text[max(at - _CONTEXT, 0) : at + _CONTEXT]}"{after}'
        return _Problem(f"Unexpected token '{found}', {excerpt} is not valid JSON")
