"""Placing a change by the text that it replaces, or by a line number."""

import re
from collections.abc import Iterator
from itertools import chain, islice

from submilli.lang.builtins.text import BOM, joined
from submilli.lang.values.errors import shorten
from submilli.lang.values.meter import ITEM_BYTES, STRING_BYTES, Meter
from submilli.stdlib.code.edits import (
    CRLF_HINT,
    Diagnostic,
    Outcome,
    body_start,
    paid_lines,
    spliced,
)
from submilli.stdlib.code.requests import MAX_RESULTS, BadRequest, whole_number
from submilli.stdlib.code.sources import count_lines

_WORD = re.compile(r"\w+")
_QUOTED_LENGTH = 200
_STRIDE = 16_384


def insert(meter: Meter, source: str, line: float, text: str) -> str:
    meter.scan(len(source))
    count = 0 if source == BOM else count_lines(source)
    position = _line_start(meter, source, whole_number("line", line, 1, count + 1))
    return spliced(meter, source, [(position, position, text)])


def _line_start(meter: Meter, source: str, number: int) -> int:
    """The end of the text, for a line past the last."""
    meter.scan(len(source))
    position, remaining = body_start(source), number - 1
    while (ahead := source.count("\n", position, position + _STRIDE)) < remaining:
        if position >= len(source):
            return len(source)
        position, remaining = position + _STRIDE, remaining - ahead
    meter.spend(remaining)
    for _ in range(remaining):
        position = source.index("\n", position) + 1
    return position


def _batches(meter: Meter, source: str) -> Iterator[list[str]]:
    """The lines a few at a time: all at once they take many times the room of the text."""
    start = body_start(source)
    while start < len(source):
        end = source.find("\n", start + _STRIDE) + 1 or len(source)
        yield paid_lines(meter, source[start:end])
        start = end


def _trimmed(meter: Meter, source: str) -> str:
    """Each line without the white space around it, between line feeds."""
    pieces = ["\n"]
    for lines in _batches(meter, source):
        pieces.append("\n".join(map(str.strip, lines)) + "\n")
    return joined(meter, pieces)


def replace(meter: Meter, source: str, old: str, new: str, every: bool, near: int) -> Outcome:
    meter.scan(2 * len(source))
    start = body_start(source)
    count = source.count(old, start)
    if not count:
        return _replace_lines(meter, source, old, new)
    if every:
        meter.spend(count)
        size = len(source) + count * (len(new) - len(old))
        meter.new_string(size, source.isascii() and new.isascii())
        if start:
            return spliced(meter, source, [(start, len(source), source[start:].replace(old, new))])
        return source.replace(old, new)
    occurrences = _occurrences(meter, source, old, start)
    found = _nearest(occurrences, near) if near else list(islice(occurrences, MAX_RESULTS + 1))
    if len(found) == 1:
        position = found[0][0]
        return spliced(meter, source, [(position, position + len(old), new)])
    if len(found) > MAX_RESULTS:
        raise BadRequest(
            f"oldString occurs more than {MAX_RESULTS} times; make it longer, or pass replaceAll"
        )
    if near:
        message = f"{len(found)} occurrences are equally near line {near}; make oldString longer"
    else:
        message = (
            f"oldString occurs {len(found)} times; make it longer, or pass replaceAll or nearLine"
        )
    return [Diagnostic(message, line) for _, line in found]


def _occurrences(meter: Meter, text: str, wanted: str, start: int) -> Iterator[tuple[int, int]]:
    """The position and line of each, also of those that overlap."""
    line, counted = 1, 0
    while (start := text.find(wanted, start)) >= 0:
        meter.spend(6 + len(wanted) // 8)
        line, counted = line + text.count("\n", counted, start), start
        yield start, line
        start += 1


def _nearest(occurrences: Iterator[tuple[int, int]], near: int) -> list[tuple[int, int]]:
    nearest = [next(occurrences)]
    for occurrence in occurrences:
        gain = abs(nearest[0][1] - near) - abs(occurrence[1] - near)
        if gain < 0:
            break
        if gain:
            nearest.clear()
        if len(nearest) < MAX_RESULTS:
            nearest.append(occurrence)
    return nearest


def _replace_lines(meter: Meter, source: str, old: str, new: str) -> Outcome:
    """`old` is nowhere as it stands, but whole lines may equal it apart from white space."""
    trimmed, wanted = _trimmed(meter, source), _trimmed(meter, old)
    runs = _occurrences(meter, trimmed, wanted, 0) if wanted.strip() else iter(())
    found = [line for _, line in islice(runs, MAX_RESULTS)]
    if not found:
        return [_most_alike(meter, source, old)]
    anchor = paid_lines(meter, old[body_start(old) :])
    start, end = (_line_start(meter, source, found[0] + n) for n in (0, len(anchor)))
    matched = paid_lines(meter, source[start:end])
    indents = _indents(anchor, matched) if len(found) == 1 else None
    if indents is None:
        message = "the text here differs from oldString only in white space; copy it exactly"
        return [Diagnostic(message, line) for line in found]
    ending = "\r\n" if source.endswith("\r\n", 0, source.rfind("\n", 0, end) + 1) else "\n"
    replacement = _reindented(meter, new, *indents, ending)
    if not matched[-1].endswith("\n"):
        replacement = replacement.removesuffix(ending) if old.endswith("\n") else replacement
    elif not old.endswith("\n"):
        end -= len(ending)
    return spliced(meter, source, [(start, end, replacement)])


def _without_ending(line: str) -> str:
    return line.removesuffix("\r\n").removesuffix("\n")


def _indent(line: str) -> str:
    return line[: len(line) - len(line.lstrip(" \t"))]


def _shared_start(first: str, second: str) -> str:
    pairs = enumerate(zip(first, second, strict=False))
    return first[: next((index for index, (a, b) in pairs if a != b), len(second))]


def _indents(anchor: list[str], matched: list[str]) -> tuple[str, str] | None:
    """The indent that all lines of each share, if beyond it the two are indented alike."""
    given, actual = (
        [_indent(line) for line in lines if line.strip()] for lines in (anchor, matched)
    )
    old, new = _shared_start(min(given), max(given)), _shared_start(min(actual), max(actual))
    alike = all(a[len(old) :] == b[len(new) :] for a, b in zip(given, actual, strict=True))
    return (old, new) if alike else None


def _reindented(meter: Meter, text: str, old_indent: str, new_indent: str, ending: str) -> str:
    lines = paid_lines(meter, text)
    meter.allocate(4 * len(lines) * len(new_indent))
    for index, line in enumerate(lines):
        content = _without_ending(line)
        if content.strip():
            kept = len(_shared_start(old_indent, content))
            # A line that stands further left than the anchor does so in the file too.
            width = max(len(new_indent) - (len(old_indent) - kept), 0)
            content = new_indent[:width] + content[kept:]
        lines[index] = content + ending if line.endswith("\n") else content
    return "".join(lines)


def _most_alike(meter: Meter, source: str, old: str) -> Diagnostic:
    meter.allocate(len(old) * (STRING_BYTES + ITEM_BYTES) // 8)
    words = set(_words(meter, old))
    best, number, alike = 0, 0, ""
    for index, line in enumerate(chain.from_iterable(_batches(meter, source)), 1):
        shared = len(words.intersection(_words(meter, line)))
        if shared > best:
            best, number, alike = shared, index, line
    message = "oldString is not in the file"
    if "\n" in old and "\r\n" in source:
        message += CRLF_HINT
    if number:
        quoted = shorten(_without_ending(alike), _QUOTED_LENGTH)
        message += f"; the line most like it is {number}: {quoted}"
    return Diagnostic(message, number)


def _words(meter: Meter, text: str) -> Iterator[str]:
    meter.spend(6 + len(text) // 2)
    return map(re.Match.group, _WORD.finditer(text))
