"""The values of number, string and template tokens."""

import math
import re

from submilli.lang.syntax import problems
from submilli.lang.syntax.context import fail
from submilli.lang.syntax.tokens import Token
from submilli.lang.utf16 import to_units

_ESCAPE = r"(?s)\\(?:x[0-9a-fA-F]{2}|u[0-9a-fA-F]{4}|u\{[0-9a-fA-F]+\}|0[0-9]|.)"
_SIMPLE_ESCAPES = {
    **dict(zip("bfnrtv0", "\b\f\n\r\t\v\0", strict=True)),
    **dict.fromkeys("\n\u2028\u2029", ""),
}


class BadEscape(Exception):
    def __init__(self, match: re.Match[str]) -> None:
        self.match = match


def number_value(token: Token) -> float | int:
    """A `float`, or an `int` for a bigint. Python's rules for `_` are JavaScript's, bar one."""
    text = token.text
    if not text.isascii():
        fail(token, problems.BAD_NUMBER, text)
    if text[0] == "0" and text[1:2].isdigit():
        fail(token, problems.LEADING_ZERO, text)
    try:
        if text[0] == "0" and "_" in text[1:3]:
            raise ValueError
        if text[-1] == "n":
            if len(text) > problems.MAX_BIGINT_DIGITS + 1:
                fail(token, problems.BIGINT_TOO_LONG)
            return int(text[:-1], 0)
        return float(int(text, 0) if text[1:2].lower() in ("x", "b", "o") else text)
    except OverflowError:
        return math.inf
    except ValueError:
        fail(token, problems.BAD_NUMBER, text)


def string_value(token: Token) -> str:
    return _checked(token.text[1:-1], token)


def template_value(token: Token) -> str:
    return _checked(token.text, token)


def tagged_template_value(token: Token) -> str | None:
    try:
        return _unescape(token.text)
    except BadEscape:
        return None


def _checked(body: str, token: Token) -> str:
    if "\\" not in body:
        return to_units(body)
    try:
        return _unescape(body)
    except BadEscape as error:
        start, end = (token.start + 1 + offset for offset in error.match.span())
        fail(Token("STRING", "", start, end), problems.BAD_ESCAPE, error.match[0])


def _unescape(body: str) -> str:
    return to_units(re.sub(_ESCAPE, _escaped_text, body))


def _escaped_text(match: re.Match[str]) -> str:
    escape = match[0][1:]
    if escape in _SIMPLE_ESCAPES:
        return _SIMPLE_ESCAPES[escape]
    if escape[0] not in "xu0123456789":
        return escape
    if escape[0] in "xu" and len(escape) > 1:
        code = int(escape[1:].strip("{}"), 16)
        if code <= 0x10FFFF:
            return chr(code)
    raise BadEscape(match)
