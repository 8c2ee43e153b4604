"""Matches as a program sees them: positions in UTF-16 units, and its own groups only."""

from __future__ import annotations

import re
from array import array
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, TypeAlias

from submilli.lang.builtins.regexp import metering
from submilli.lang.builtins.regexp.program import Program
from submilli.lang.utf16 import from_units
from submilli.lang.values.meter import (
    ARRAY_BYTES,
    ITEM_BYTES,
    KEY_BYTES,
    OBJECT_BYTES,
    STRING_BYTES,
)
from submilli.lang.values.model import UNDEFINED, Counted, TaggedArray, Value

if TYPE_CHECKING:
    import regex

    from submilli.lang.values.run import Run

    Match: TypeAlias = "regex.Match[str] | _AdjustedMatch"

_STRING_ITEM = ITEM_BYTES + STRING_BYTES
_SMALL = 4096


class Subject(Counted):
    """A text as the engine is given it. Under the `u` flag, that is by code points."""

    __slots__ = ("_pairs", "text", "units")

    def __init__(self, run: Run, units: str, unicode: bool) -> None:
        self.units = self.text = units
        self._pairs = array("i")  # Where `text` has a character that `units` has two for.
        if unicode and not units.isascii():
            run.meter.spend(4 + (len(units) >> 3))
            if re.search("[\ud800-\udbff][\udc00-\udfff]", units):
                run.meter.allocate(8 * len(units))
                run.meter.spend(len(units))
                self.text = from_units(units, "surrogatepass")
                astral = re.finditer("[\U00010000-\U0010ffff]", self.text)
                self._pairs.extend(map(re.Match.start, astral))

    def unit_at(self, position: int) -> int:
        return position + bisect_left(self._pairs, position)

    def position_of(self, unit: int) -> int:
        """The second half of a pair counts as its first."""
        pairs = self._pairs
        return unit - bisect_left(range(len(pairs)), unit, key=lambda index: pairs[index] + index)

    def footprint(self) -> int:
        return 96 + (0 if self.text is self.units else 2 * len(self.text))


class _AdjustedMatch:
    """Stands in for the engine's match where its positions or groups are not the program's."""

    __slots__ = ("_match", "_program", "_subject")

    def __init__(self, program: Program, subject: Subject, match: regex.Match[str]) -> None:
        self._program = program
        self._subject = subject
        self._match = match

    def span(self, group: int = 0) -> tuple[int, int]:
        start, end = span = self._match.span(f"g{group}" if group else 0)
        if start < 0 or (
            group in self._program.forgotten and span != self._match.span(f"t{group}")
        ):
            return -1, -1
        return self._subject.unit_at(start), self._subject.unit_at(end)

    def start(self) -> int:
        return self.span()[0]

    def end(self) -> int:
        return self.span()[1]

    def __getitem__(self, group: int) -> str:
        start, end = self.span(group)
        return self._subject.units[start:end]

    def groups(self, default: Value) -> list[Value]:
        spans = map(self.span, range(1, self._program.group_count + 1))
        return [default if start < 0 else self._subject.units[start:end] for start, end in spans]


def is_plain(program: Program, text: str) -> bool:
    """Whether the engine's matches need no adjusting."""
    return not program.irregular and (not program.unicode or text.isascii())


def find(run: Run, program: Program, subject: Subject, start: int) -> Match | None:
    run.meter.spend(12 + 8 * program.group_count)
    match = metering.search(run, program, subject.text, subject.position_of(start))
    return None if match is None else _AdjustedMatch(program, subject, match)


def find_all(run: Run, program: Program, text: str, start: int = 0) -> Iterator[list[Match]]:
    """Every match, in batches. A batch is not counted: clear it before guest code runs."""
    if is_plain(program, text):
        return metering.search_all(run, program, text, start)  # type: ignore[return-value]
    return _find_all_adjusted(run, program, Subject(run, text, program.unicode), start)


def _find_all_adjusted(
    run: Run, program: Program, subject: Subject, start: int
) -> Iterator[list[Match]]:
    for batch in metering.search_all(run, program, subject.text, subject.position_of(start)):
        run.meter.spend((8 + 8 * program.group_count) * len(batch))
        adjusted: list[Match] = [_AdjustedMatch(program, subject, match) for match in batch]
        batch.clear()
        yield adjusted


def pay_for_strings(run: Run, count: int, length: int, text: str) -> None:
    """For an array of `count` pieces of `text` that have `length` characters between them."""
    run.meter.allocate(
        ARRAY_BYTES + _STRING_ITEM * count + (length if text.isascii() else 2 * length)
    )


def captures(run: Run, program: Program, text: str, match: Match) -> list[Value]:
    """The matched text, then each group's, paid for."""
    count = program.group_count + 1
    start, end = (0, len(text)) if program.peeks else match.span()
    length = count * (end - start)
    if length > _SMALL:
        length = sum(end - start for start, end in map(match.span, range(count)))
    meter = run.meter
    meter.fuel -= 2 + count
    meter.allocate(ARRAY_BYTES + _STRING_ITEM * count + (length if text.isascii() else 2 * length))
    return [match[0], *match.groups(UNDEFINED)]


def named_captures(run: Run, program: Program, captured: Sequence[Value]) -> dict[str, Value]:
    run.meter.new_object(len(program.names))
    named = {}
    for name, numbers in program.names.items():
        for number in numbers:
            named[name] = captured[number]
            if captured[number] is not UNDEFINED:
                break
    return named


def match_array(run: Run, program: Program, text: str, match: Match) -> TaggedArray:
    captured = captures(run, program, text, match)
    run.meter.allocate(OBJECT_BYTES + 3 * KEY_BYTES)
    groups = named_captures(run, program, captured) if program.names else UNDEFINED
    return TaggedArray(captured, {"index": float(match.start()), "input": text, "groups": groups})
