"""Placing a change by the text that it replaces, or by a line number."""

import re
from collections.abc import Iterator
from itertools import islice

from submilli.lang.builtins.text import BOM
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
    meter.scan(2 * len(source))
    position = body_start(source)
    count = 0 if source == BOM else count_lines(source)
    remaining = whole_number("line", line, 1, count + 1) - 1
    while (ahead := source.count("\n", position, position + _STRIDE)) < remaining:
        if position >= len(source):
            return spliced(meter, source, [(len(source), len(source), text)])
        position, remaining = position + _STRIDE, remaining - ahead
    meter.spend(remaining)
    for _ in range(remaining):
        position = source.index("\n", position) + 1
    return spliced(meter, source, [(position, position, text)])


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
    start = body_start(source)
    lines, anchor = paid_lines(meter, source[start:]), paid_lines(meter, old)
    trimmed, wanted = ("\n".join(["", *map(str.strip, each), ""]) for each in (lines, anchor))
    runs = _occurrences(meter, trimmed, wanted, 0) if wanted.strip() else iter(())
    found = [line for _, line in islice(runs, MAX_RESULTS)]
    if not found:
        return [_most_alike(meter, lines, old, "\n" in old and "\r\n" in source)]
    first = found[0] - 1
    matched = lines[first : first + len(anchor)]
    indents = _indents(anchor, matched) if len(found) == 1 else None
    if indents is None:
        message = "the text here differs from oldString only in white space; copy it exactly"
        return [Diagnostic(message, line) for line in found]
    ending = "\r\n" if (matched[0] if "\n" in matched[0] else lines[0]).endswith("\r\n") else "\n"
    replacement = _reindented(meter, new, *indents, ending)
    last = matched[-1]
    if not last.endswith("\n"):
        replacement = replacement.removesuffix(ending) if old.endswith("\n") else replacement
    elif not old.endswith("\n"):
        matched[-1] = _without_ending(last)
    start += sum(map(len, lines[:first]))
    return spliced(meter, source, [(start, start + sum(map(len, matched)), replacement)])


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


def _most_alike(meter: Meter, lines: list[str], old: str, spans_crlf: bool) -> Diagnostic:
    words = set(_words(meter, old))
    best = number = 0
    for index, line in enumerate(lines, 1):
        shared = len(words.intersection(_words(meter, line)))
        if shared > best:
            best, number = shared, index
    message = "oldString is not in the file" + (CRLF_HINT if spans_crlf else "")
    if number:
        quoted = shorten(_without_ending(lines[number - 1]), _QUOTED_LENGTH)
        message += f"; the line most like it is {number}: {quoted}"
    return Diagnostic(message, number)


def _words(meter: Meter, text: str) -> list[str]:
    meter.spend(6 + len(text) // 2)
    meter.allocate(len(text) * (STRING_BYTES + ITEM_BYTES) // 2)
    return _WORD.findall(text)
