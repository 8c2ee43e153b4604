"""Sets of characters as sorted ranges, and which characters the `i` flag takes as equal.

The engine's own classes and case rules differ from JavaScript's, so every set is spelt out.
"""

from __future__ import annotations

from bisect import bisect_left, bisect_right
from collections.abc import Iterable
from functools import cache

from submilli.lang.values.convert import WHITESPACE

Range = tuple[int, int]
"""The first and the last code point."""

LAST_CODE_POINT = 0x10FFFF
_LAST_CASED = 0x1E943
_LONG_S, _KELVIN = 0x17F, 0x212A


def merged(ranges: Iterable[Range]) -> list[Range]:
    result: list[Range] = []
    for first, last in sorted(ranges):
        if result and first <= result[-1][1] + 1:
            result[-1] = (result[-1][0], max(last, result[-1][1]))
        else:
            result.append((first, last))
    return result


def complement(ranges: Iterable[Range]) -> list[Range]:
    gaps = []
    start = 0
    for first, last in merged(ranges):
        if first > start:
            gaps.append((start, first - 1))
        start = last + 1
    return gaps if start > LAST_CODE_POINT else [*gaps, (start, LAST_CODE_POINT)]


def of(characters: str) -> list[Range]:
    return merged((code, code) for code in map(ord, characters))


DIGITS = [(0x30, 0x39)]
WORD = [*DIGITS, (0x41, 0x5A), (0x5F, 0x5F), (0x61, 0x7A)]
FOLDED_WORD = [*WORD, (_LONG_S, _LONG_S), (_KELVIN, _KELVIN)]
SPACE = of(WHITESPACE)
LINE_ENDS = of("\n\r\u2028\u2029")


def other_cases(ranges: Iterable[Range], unicode: bool) -> list[Range]:
    """Every character that equals one in `ranges` when case is ignored."""
    found: list[Range] = []
    for first, last in ranges:
        cased, equals = _case_table(0x7F if last <= 0x7F else _LAST_CASED, unicode)
        for code in cased[bisect_left(cased, first) : bisect_right(cased, last)]:
            found += equals[code]
    return found


@cache
def _case_table(last: int, unicode: bool) -> tuple[list[int], dict[int, list[Range]]]:
    """The characters up to `last` that have another case, and the equals of each."""
    canonical = _folded if unicode else _upper
    families: dict[str, set[int]] = {}
    for code in (*range(last + 1), _LONG_S, _KELVIN):
        character = chr(code)
        if character.lower() != character.upper():
            families.setdefault(canonical(character), set()).add(code)
    equals = {
        code: [(other, other) for other in family]
        for family in families.values()
        for code in family
    }
    return sorted(equals), equals


def _upper(character: str) -> str:
    """https://tc39.es/ecma262/#sec-runtime-semantics-canonicalize-ch"""
    upper = character.upper()
    return character if len(upper) > 1 or upper.isascii() > character.isascii() else upper


def _folded(character: str) -> str:
    """Characters with the same full folding, such as the two sharp s, have the same simple one."""
    return character.casefold()


def spell(code: int) -> str:
    """One character, as the engine reads it both inside and outside brackets."""
    character = chr(code)
    return character if code > 0x7F or character.isalnum() else f"\\x{code:02x}"


def spell_ranges(ranges: Iterable[Range]) -> str:
    return "".join(
        spell(first) if first == last else f"{spell(first)}-{spell(last)}" for first, last in ranges
    )
