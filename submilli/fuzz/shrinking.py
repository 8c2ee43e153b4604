"""Makes a sample smaller for as long as it breaks the same promise."""

from __future__ import annotations

import re
import time
from collections.abc import Iterator
from itertools import islice

from attrs import evolve

from submilli.fuzz.node import Node
from submilli.fuzz.promises import ACCEPTED, BrokenPromise, broken_by
from submilli.fuzz.sample import TOKEN, Sample

_PART_EDGE = re.compile("⦃([^⁞]*)⁞|⦄")


def shrink(
    sample: Sample, broken: BrokenPromise, node: Node | None = None, seconds: float = 20
) -> tuple[Sample, BrokenPromise]:
    """The smallest sample found within `seconds`, and how that one fails."""
    deadline = time.monotonic() + seconds
    # Only a part of the same type keeps a text valid.
    keeps_valid = broken.promise == ACCEPTED
    edits = [_simpler_parts] if keeps_valid else [_fewer_lines, _simpler_parts, _fewer_tokens]
    before = None
    while sample != before:
        before = sample
        for edit in edits:
            tried = 0
            while time.monotonic() < deadline:
                draft = next(islice(edit(sample), tried, None), None)
                if draft is None:
                    break
                smaller = evolve(sample, draft=draft, valid=keeps_valid)
                if (again := broken_by(smaller, node)) and _is_same(again, broken):
                    sample, broken = smaller, again
                else:
                    tried += 1
    return sample, broken


def _is_same(one: BrokenPromise, other: BrokenPromise) -> bool:
    if one.promise == other.promise == ACCEPTED:
        return one.detail.partition("\n")[0] == other.detail.partition("\n")[0]
    return one.promise == other.promise


def _fewer_lines(sample: Sample) -> Iterator[str]:
    """Without each run of lines whose braces balance, and then with only its inside."""
    lines = sample.draft.split("\n")
    for first in range(len(lines)):
        depth = 0
        for last in range(first, len(lines)):
            depth += lines[last].count("{") - lines[last].count("}")
            if depth <= 0:
                break
        if depth == 0 and len(lines) > 1:
            before, inside, after = lines[:first], lines[first + 1 : last], lines[last + 1 :]
            yield "\n".join(before + after)
            if inside:
                yield "\n".join(before + [line.removeprefix("  ") for line in inside] + after)


def _simpler_parts(sample: Sample) -> Iterator[str]:
    """With each marked part replaced by the simplest of its type, or by such a part inside it."""
    draft, opened, parts = sample.draft, [], []
    for edge in _PART_EDGE.finditer(draft):
        if edge[1] is not None:
            opened.append(edge)
        elif opened:
            first = opened.pop()
            parts.append((first.start(), edge.end(), first[1]))
    parts.sort()
    for start, end, simplest in parts:
        yield draft[:start] + simplest + draft[end:]
        for inner_start, inner_end, inner_simplest in parts:
            if start < inner_start < end and inner_simplest == simplest:
                yield draft[:start] + draft[inner_start:inner_end] + draft[end:]


def _fewer_tokens(sample: Sample) -> Iterator[str]:
    """For text with no marks to go by. What Node runs stays as its generator wrote it."""
    if sample.portable or sample.draft != sample.plain_draft:
        return
    tokens = TOKEN.findall(sample.draft)
    for length in (16, 4, 2, 1):
        for start in range(0, len(tokens), max(1, length // 4)):
            yield "".join(tokens[:start] + tokens[start + length :])
