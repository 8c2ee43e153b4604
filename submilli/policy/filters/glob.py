"""`glob`: `*` is any run of characters, `?` is one, and `\\` makes the next one literal."""

import re
from collections.abc import Callable, Mapping
from enum import Enum
from functools import lru_cache
from itertools import groupby

from submilli.policy.filters.tree import Template


class _Wildcard(Enum):
    RUN = "*"
    ONE = "?"


_Piece = str | _Wildcard


def build(pattern: str | Template) -> Callable[[object, Mapping[str, str]], bool]:
    if isinstance(pattern, str):
        pieces = _pieces(pattern)
        if (prefix := _prefix(pieces)) is not None:
            return lambda value, variables: isinstance(value, str) and value.startswith(prefix)
        fits = _compile(pieces).fullmatch
        return lambda value, variables: isinstance(value, str) and fits(value) is not None

    *heads, tail = pattern.parts[::2]
    leads = [_pieces(head, before_variable=True) for head in heads]
    last = _pieces(tail)
    names = pattern.names

    prefixes = [_prefix((*lead, _Wildcard.RUN)) for lead in leads] + [_prefix(last)]
    if None not in prefixes:  # As in `/home/${vars.user}/*`, which needs no pattern for each user.
        parts = list(pattern.parts)
        parts[::2] = map(str, prefixes)
        fill = Template(tuple(parts)).filler()
        return lambda value, variables: (
            isinstance(value, str)
            and (start := fill(variables)) is not None
            and value.startswith(start)
        )

    def test(value: object, variables: Mapping[str, str]) -> bool:
        if not isinstance(value, str) or not all(name in variables for name in names):
            return False
        filled: list[_Piece] = []
        for lead, name in zip(leads, names, strict=True):
            filled += (*lead, variables[name])
        return _compile((*filled, *last)).fullmatch(value) is not None

    return test


def needed_text(pattern: str) -> str:
    """The longest literal run of the pattern."""
    return max((each for each in _pieces(pattern) if isinstance(each, str)), key=len, default="")


def _pieces(pattern: str, before_variable: bool = False) -> tuple[_Piece, ...]:
    units: list[_Piece] = []
    characters = iter(pattern)
    for character in characters:
        if character == "\\":
            units.append(next(characters, "" if before_variable else "\\"))
        else:
            units.append(_Wildcard(character) if character in "*?" else character)
    pieces: list[_Piece] = []
    for is_text, run in groupby(units, key=lambda unit: isinstance(unit, str)):
        alike = list(run)
        pieces += ["".join(map(str, alike))] if is_text else alike
    return tuple(pieces)


def _prefix(pieces: tuple[_Piece, ...]) -> str | None:
    """The text before the `*`, if the pattern is only that."""
    match pieces:
        case (_Wildcard.RUN,):
            return ""
        case (str(text), _Wildcard.RUN):
            return text
    return None


@lru_cache(maxsize=256)
def _compile(pieces: tuple[_Piece, ...]) -> re.Pattern[str]:
    stretches: list[list[str]] = [[]]
    for piece in pieces:
        if piece is _Wildcard.RUN:
            stretches.append([])
        else:
            stretches[-1].append(re.escape(piece) if isinstance(piece, str) else ".")
    first, *rest = map("".join, stretches)
    # The earliest place for a stretch between two stars is always right, so the groups are atomic
    # and the cost is at most the pattern's length times the text's.
    middle = "".join(f"(?>.*?{stretch})" for stretch in rest[:-1])
    return re.compile(first + middle + (f".*{rest[-1]}" if rest else ""), re.DOTALL)
