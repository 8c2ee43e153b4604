"""The unified diff that `code` and `git` share.

Myers' search gives a shortest diff while the changes are few. Past `_SEARCH_DEPTH` of them, lines
that occur once on each side become anchors, and what remains is searched a stretch at a time. The
diff may then be longer than need be, but the work stays in proportion to the input.
"""

from bisect import bisect_left
from collections import Counter
from collections.abc import Callable, Iterator
from itertools import count
from typing import NamedTuple

CONTEXT = 3
BYTES_PER_LINE = 200
"""The most working memory that one line of either side takes."""
NO_NEWLINE = "\\ No newline at end of file\n"

_SEARCH_DEPTH = 128
_HEADING_LENGTH = 80
_STRIDE = 16_384

Work = Callable[[int], None]


class _Change(NamedTuple):
    """The old lines from `old_start` up to `old_end` give way to those new lines."""

    old_start: int
    old_end: int
    new_start: int
    new_end: int


def split_lines(text: str) -> list[str]:
    """The lines with their ends. Only a line feed ends a line."""
    lines = text.split("\n")
    last = lines.pop()
    lines = [line + "\n" for line in lines]
    if last:
        lines.append(last)
    return lines


def unified_hunks(
    old: list[str], new: list[str], work: Work, *, git_style: bool = False
) -> Iterator[str]:
    """The hunks, in pieces. Git leaves out a count of 1, and names the enclosing definition."""
    return _hunks(old, new, _changes(old, new, work), work, 0, git_style)


def text_hunks(old: str, new: str, work: Work, allocate: Work) -> Iterator[str]:
    """`unified_hunks` of two texts. Lines far before or after all the changes take no memory."""
    work((len(old) + len(new)) // 32)
    shortest = min(len(old), len(new))
    start = old.rfind("\n", 0, _shared(lambda i, j: old[i:j] == new[i:j], shortest)) + 1
    tail = _shared(lambda i, j: old[-j : -i or None] == new[-j : -i or None], shortest - start)
    end = _next_line(old, len(old) - tail)
    tail = len(old) - end
    first, last = start, end
    for _ in range(CONTEXT):
        first = old.rfind("\n", 0, max(first - 1, 0)) + 1
        last = _next_line(old, last)

    def lines(text: str, start: int, end: int) -> list[str]:
        size = (end - start) * (2 if text.isascii() else 4)
        allocate(size + BYTES_PER_LINE * (text.count("\n", start, end) + 1))
        return split_lines(text[start:end])

    before, after = lines(old, first, start), lines(old, end, last)
    removed, added = lines(old, start, end), lines(new, start, len(new) - tail)
    changes = (
        _Change(*(place + len(before) for place in change))
        for change in _changes(removed, added, work)
    )
    skipped = old.count("\n", 0, first)
    yield from _hunks(before + removed + after, before + added + after, changes, work, skipped)


def _shared(same: Callable[[int, int], bool], limit: int) -> int:
    """How far two texts agree, given a way to compare a stretch of them."""
    length, stride = 0, _STRIDE
    while stride:
        if length + stride <= limit and same(length, length + stride):
            length += stride
        else:
            stride //= 2
    return length


def _next_line(text: str, position: int) -> int:
    return text.find("\n", position) + 1 or len(text)


def _hunks(
    old: list[str],
    new: list[str],
    changes: Iterator[_Change],
    work: Work,
    skipped: int,
    git_style: bool = False,
) -> Iterator[str]:
    """`skipped` lines precede both lists."""
    heading, searched = "", 0
    for group in _group(changes):
        first, last = group[0], group[-1]
        before = min(CONTEXT, first.old_start)
        after = min(CONTEXT, len(old) - last.old_end)
        position, end = first.old_start - before, last.old_end + after
        old_range = _range(skipped + position, skipped + end, git_style)
        new_start, new_end = first.new_start - before, last.new_end + after
        new_range = _range(skipped + new_start, skipped + new_end, git_style)
        if git_style:
            heading, searched = _heading(old[searched:position]) or heading, position
        work(20 + 3 * (end - position + last.new_end - first.new_start))
        yield f"@@ -{old_range} +{new_range} @@{heading}\n"
        for change in group:
            yield (
                _marked(" ", old[position : change.old_start])
                + _marked("-", old[change.old_start : change.old_end])
                + _marked("+", new[change.new_start : change.new_end])
            )
            position = change.old_end
        yield _marked(" ", old[position:end])


def _range(start: int, end: int, git_style: bool) -> str:
    length = end - start
    first = start + 1 if length else start
    return str(first) if git_style and length == 1 else f"{first},{length}"


def _heading(lines: list[str]) -> str:
    for line in reversed(lines):
        if line[0].isascii() and (line[0].isalpha() or line[0] in "_$"):
            return " " + line[:_HEADING_LENGTH].rstrip()
    return ""


def _marked(mark: str, lines: list[str]) -> str:
    text = mark.join(["", *lines])
    return text if text[-1:] in "\n" else f"{text}\n{NO_NEWLINE}"


def _group(changes: Iterator[_Change]) -> Iterator[list[_Change]]:
    """Changes whose contexts touch share a hunk."""
    group: list[_Change] = []
    for change in changes:
        if group and change.old_start - group[-1].old_end > 2 * CONTEXT:
            yield group
            group = []
        group.append(change)
    if group:
        yield group


def _changes(old: list[str], new: list[str], work: Work) -> Iterator[_Change]:
    work(6 * (len(old) + len(new)))
    old_changed, new_changed = _mark_changed(old, new, work)
    _slide_down(old, old_changed, new_changed)
    _slide_down(new, new_changed, old_changed)
    x = y = 0
    while True:
        kept = min(_run_end(old_changed, x, 0) - x, _run_end(new_changed, y, 0) - y)
        x, y = x + kept, y + kept
        change = _Change(x, _run_end(old_changed, x, 1), y, _run_end(new_changed, y, 1))
        if (x, y) == (change.old_end, change.new_end):
            return
        work(20)
        yield change
        x, y = change.old_end, change.new_end


def _run_end(flags: bytearray, start: int, flag: int) -> int:
    end = flags.find(1 - flag, start)
    return len(flags) if end < 0 else end


def _slide_down(lines: list[str], changed: bytearray, other_changed: bytearray) -> None:
    """Where repeated lines leave a choice, put a pure insertion or deletion last, as Git does."""
    start = other = 0  # `other` is the position on the other side that matches `start`.
    while (found := changed.find(1, start)) >= 0:
        other = _past_kept(other_changed, other, found - start)
        start, end = found, _run_end(changed, found, 1)
        while end < len(lines) and lines[start] == lines[end] and not other_changed[other]:
            changed[start], changed[end] = 0, 1
            start, other = start + 1, other + 1
            end = _run_end(changed, end, 1)
        start = end


def _past_kept(changed: bytearray, start: int, kept: int) -> int:
    """The position just after the next `kept` unchanged lines."""
    while kept:
        start, kept = start + kept, changed.count(1, start, start + kept)
    return start


def _mark_changed(old: list[str], new: list[str], work: Work) -> tuple[bytearray, bytearray]:
    """A flag for each line. Lines that the other side lacks are settled without a search."""
    numbers = dict(zip(set(old).intersection(new), count(1)))
    old_numbers, new_numbers = list(map(numbers.get, old)), list(map(numbers.get, new))
    a, b = list(filter(None, old_numbers)), list(filter(None, new_numbers))
    a_changed, b_changed = bytearray([1]) * len(a), bytearray([1]) * len(b)
    for x, y, length in _Aligner(a, b, work).align():
        a_changed[x : x + length] = b_changed[y : y + length] = bytes(length)
    return _spread(a_changed, old_numbers), _spread(b_changed, new_numbers)


def _spread(flags: bytearray, numbers: list[int | None]) -> bytearray:
    """`flags` covers the lines that have a number. The others are changed."""
    remaining = iter(flags)
    return bytearray([next(remaining) if number else 1 for number in numbers])


# A stretch that both sides share: its start in each, and its length.
_Match = tuple[int, int, int]


class _Aligner:
    def __init__(self, a: list[int], b: list[int], work: Work) -> None:
        self._a = a
        self._b = b
        self._work = work

    def align(self) -> Iterator[_Match]:
        a_end, b_end = len(self._a), len(self._b)
        matches, x, y = self._search(0, a_end, 0, b_end)
        if x == a_end and y == b_end:
            yield from matches
            return
        x = y = start = 0  # The sides agree from `start` up to `x`.
        for anchor_x, anchor_y in [*self._anchors(), (a_end, b_end)]:
            if anchor_x - x == anchor_y - y and self._a[x:anchor_x] == self._b[y:anchor_y]:
                x, y = anchor_x + 1, anchor_y + 1
                continue
            yield start, start + y - x, x - start
            while x < anchor_x and y < anchor_y:
                matches, x, y = self._search(x, anchor_x, y, anchor_y)
                yield from matches
            start, x, y = anchor_x, anchor_x + 1, anchor_y + 1
        yield start, start + y - x, a_end - start

    def _anchors(self) -> list[tuple[int, int]]:
        """The longest series of lines that occur once on each side, in the same order."""
        self._work(8 * (len(self._a) + len(self._b)))
        in_a, in_b = Counter(self._a), Counter(self._b)
        place_in_b = {line: y for y, line in enumerate(self._b) if in_a[line] == 1 == in_b[line]}
        ends: list[int] = []  # For each length, the lowest `y` at which such a series ends.
        lengths = []
        for line in self._a:
            y = place_in_b.get(line)
            if y is None:
                lengths.append(-1)
            else:
                lengths.append(length := bisect_left(ends, y))
                ends[length : length + 1] = [y]
        series: list[tuple[int, int]] = []
        for x in reversed(range(len(lengths))):
            if 0 <= lengths[x] == len(ends) - len(series) - 1:
                series.append((x, place_in_b[self._a[x]]))
        return series[::-1]

    def _search(self, x0: int, a_end: int, y0: int, b_end: int) -> tuple[list[_Match], int, int]:
        """The matches on the best way towards the ends, and how far that way got.

        `rows[d][i]` is the furthest `x` after `i` deletions and `d - i` insertions, or -1.
        """
        a, b = self._a, self._b
        rows: list[list[int]] = []
        for depth in range(_SEARCH_DEPTH + 1):
            row = []
            diagonal = x0 - y0 - depth
            padded = [-1, *rows[-1], -1] if depth else [-1, x0]
            steps = 0
            for index in range(depth + 1):
                x = start = _entry(padded[index], padded[index + 1], diagonal, a_end, b_end)
                if x >= 0:
                    y = x - diagonal
                    while x < a_end and y < b_end and a[x] == b[y]:
                        x += 1
                        y += 1
                    steps += x - start
                    if x == a_end and y == b_end:
                        self._work(steps)
                        return self._trace(rows, index, x, x0, y0, a_end, b_end), x, y
                row.append(x)
                diagonal += 2
            self._work(steps + 4 * len(row))
            rows.append(row)
        lowest = x0 - y0 - _SEARCH_DEPTH
        reached = [(x, x - lowest - 2 * i, i) for i, x in enumerate(rows.pop()) if x >= 0]
        x, y, index = max(reached, key=lambda point: point[0] + point[1])
        return self._trace(rows, index, x, x0, y0, a_end, b_end), x, y

    @staticmethod
    def _trace(
        rows: list[list[int]], index: int, x: int, x0: int, y0: int, a_end: int, b_end: int
    ) -> list[_Match]:
        matches = []
        for depth in range(len(rows), 0, -1):
            row = rows[depth - 1]
            diagonal = x0 - y0 - depth + 2 * index
            left = row[index - 1] if index else -1
            above = row[index] if index < depth else -1
            start = _entry(left, above, diagonal, a_end, b_end)
            matches.append((start, start - diagonal, x - start))
            if 0 <= left == start - 1:
                x, index = left, index - 1
            else:
                x = above
        matches.append((x0, y0, x - x0))
        return matches


def _entry(left: int, above: int, diagonal: int, a_end: int, b_end: int) -> int:
    """The furthest `x` on `diagonal`, by a deletion from `left` or an insertion from `above`."""
    deleting = left + 1 if 0 <= left < a_end else -1
    return above if above > deleting and above - diagonal <= b_end else deleting
