"""Reading a unified diff, and placing its hunks by their lines alone."""

import re
from itertools import pairwise
from typing import NamedTuple

from submilli.lang.values.errors import describe
from submilli.lang.values.meter import Meter
from submilli.stdlib.code.edits import (
    CRLF_HINT,
    Diagnostic,
    Outcome,
    body_start,
    paid_lines,
    spliced,
)
from submilli.stdlib.code.requests import BadRequest

_HEADER = re.compile(r"@@ -\d+(?:,(\d{1,9}))? \+\d+(?:,(\d{1,9}))? @@", re.ASCII)


class Hunk(NamedTuple):
    old: str
    new: str


def parse(meter: Meter, patch: str) -> list[Hunk]:
    if not patch:
        return []
    if not patch.endswith("\n"):
        raise BadRequest("the last line of the patch must end with a line feed")
    lines = paid_lines(meter, patch)[::-1]
    while lines and lines[-1].startswith(("diff --git ", "index ")):
        lines.pop()
    for mark in ("---", "+++"):
        if not (lines and lines.pop().startswith(mark)):
            raise BadRequest('a patch must start with a "--- a" line and a "+++ b" line')
    if not lines:
        raise BadRequest("the patch has no hunks")
    hunks: list[Hunk] = []
    while lines:
        meter.spend(40)
        hunks.append(_take_hunk(lines, len(hunks) + 1))
    return hunks


def _take_hunk(lines: list[str], number: int) -> Hunk:
    """`lines` is in reverse."""
    header = _HEADER.match(first := lines.pop())
    if header is None:
        raise BadRequest(
            f'expected a hunk header such as "@@ -1,3 +1,4 @@", not {describe(first)}; '
            "a patch covers one file"
        )
    old_count, new_count = (int(count or 1) for count in header.groups())
    old: list[str] = []
    new: list[str] = []
    sides: tuple[list[str], ...] = ()
    while lines and not lines[-1].startswith("@@"):
        line = lines.pop()
        if line.startswith("\\"):
            for side in sides:
                side[-1] = side[-1].removesuffix("\n")
            continue
        if line in ("\n", "\r\n"):  # Editors strip the mark from an empty line of context.
            line = " " + line
        sides = {" ": (old, new), "-": (old,), "+": (new,)}.get(line[0], ())
        if not sides:
            raise BadRequest(
                f'each line of hunk {number} must start with " ", "-" or "+", '
                f"unlike {describe(line)}; a patch covers one file"
            )
        for side in sides:
            if side and not side[-1].endswith("\n"):
                raise BadRequest(f"hunk {number} goes on after its no-newline marker")
            side.append(line[1:])
    if (len(old), len(new)) != (old_count, new_count):
        raise BadRequest(
            f"the header of hunk {number} counts {old_count} old and {new_count} new lines, "
            f"but it has {len(old)} and {len(new)}"
        )
    return Hunk("".join(old), "".join(new))


def apply(meter: Meter, source: str, hunks: list[Hunk]) -> Outcome:
    placed: list[tuple[int, int, int]] = []
    problems: dict[int, str] = {}
    for number, hunk in enumerate(hunks, 1):
        meter.spend(20 + (len(source) + len(hunk.old)) // 64)
        match _positions(source, hunk):
            case [start]:
                placed.append((start, start + len(hunk.old), number))
            case []:
                problems[number] = _why_absent(source, hunk)
            case _:
                problems[number] = "its lines occur more than once; give it more context"
    placed.sort()
    for (start, end, other), (following, _, number) in pairwise(placed):
        if following < end or following == start:
            problems[number] = f"it overlaps hunk {other}; merge the two"
    if problems:
        return [
            Diagnostic(f"hunk {number} cannot be placed: {problems[number]}", hunk=number)
            for number in sorted(problems)
        ]
    return spliced(meter, source, [(start, end, hunks[n - 1].new) for start, end, n in placed])


def _positions(source: str, hunk: Hunk) -> list[int]:
    """Where its old lines stand. It stops looking at two."""
    old, first = hunk.old, body_start(source)
    if not old:
        return [first] if len(source) == first else []
    if not (old.endswith("\n") and hunk.new[-1:] in "\n"):  # It ends the file.
        start = len(source) - len(old)
        fits = source.endswith(old) and (start <= first or source[start - 1] == "\n")
        return [start] if fits else []
    found = [start for start in {0, first} if source.startswith(old, start)]
    after_line, start = "\n" + old, 0
    while len(found) < 2 and (start := source.find(after_line, start) + 1):
        found.append(start)
    return found


def _why_absent(source: str, hunk: Hunk) -> str:
    if not hunk.old:
        return "without context or removed lines it fits only an empty file"
    reason = "its context and removed lines are not in the file as written"
    if "\r\n" in source and "\r\n" not in hunk.old:
        return reason + CRLF_HINT
    if hunk.old.endswith("\n") and source.endswith(hunk.old[:-1]):
        return (
            reason
            + '; the file\'s last line has no line feed, so add "\\ No newline at end of file"'
        )
    return reason
