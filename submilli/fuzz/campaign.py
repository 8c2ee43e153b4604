"""Runs the generators in turn, and shrinks what breaks a promise."""

from __future__ import annotations

import time
from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from itertools import count

import hypothesis
from attrs import evolve, frozen
from hypothesis import HealthCheck, Phase, Verbosity
from hypothesis.strategies import SearchStrategy

from submilli.fuzz.node import Node
from submilli.fuzz.promises import BrokenPromise, check
from submilli.fuzz.reduction import smaller_drafts
from submilli.fuzz.sample import Sample
from submilli.fuzz.strategies import GENERATORS

_BATCH = 300
_GREEDY_COST = 10

_SETTINGS = hypothesis.settings(
    max_examples=_BATCH,
    database=None,
    deadline=None,
    derandomize=False,
    phases=[Phase.generate, Phase.shrink],
    report_multiple_bugs=False,
    suppress_health_check=list(HealthCheck),
    verbosity=Verbosity.quiet,
)


@frozen
class Finding:
    generator: str
    sample: Sample
    promise: str
    detail: str
    seconds: float
    """From the start of the campaign to the first sign of it."""


class _Stop(BaseException):
    """Leaves Hypothesis, which takes any `Exception` for a failure."""


class Campaign:
    """The same seed and generators give the same samples, in the same order."""

    def __init__(
        self,
        seed: int,
        *,
        generators: Mapping[str, SearchStrategy[Sample]] = GENERATORS,
        node: Node | None = None,
        shrink_seconds: float = 20,
        on_sample: Callable[[Sample], object] = lambda sample: None,
    ) -> None:
        self.checked: Counter[str] = Counter()
        """How many samples of each generator have been checked."""
        self._seed = seed
        self._generators = generators
        self._node = node
        self._shrink_seconds = shrink_seconds
        self._on_sample = on_sample

    def run(self, seconds: float) -> Iterator[Finding]:
        """Gives each finding when it has been shrunk, which may go on past `seconds`."""
        started, seen = time.monotonic(), set()
        for turn in count():
            for name in self._generators:
                if time.monotonic() >= started + seconds:
                    return
                finding = self._batch(name, turn, started, started + seconds)
                if finding and (finding := self._reduced(finding)).sample not in seen:
                    seen.add(finding.sample)
                    yield finding

    def _batch(self, name: str, turn: int, started: float, deadline: float) -> Finding | None:
        best: Finding | None = None
        budget = _BATCH

        @hypothesis.seed(f"{self._seed} {name} {turn}")
        @_SETTINGS
        @hypothesis.given(self._generators[name])
        def attempt(sample: Sample) -> None:
            nonlocal best, budget, deadline
            if time.monotonic() >= deadline or (budget <= 0 and best is None):
                raise _Stop
            budget -= _GREEDY_COST if sample.greedy else 1
            self.checked[name] += best is None
            if (broken := self._broken(sample)) is None:
                return
            if best is None:
                now = time.monotonic()
                best = Finding(name, sample, broken.promise, broken.detail, now - started)
                deadline = now + self._shrink_seconds / 2
            if broken.promise == best.promise:
                if len(sample.draft) < len(best.sample.draft):
                    best = evolve(best, sample=sample, detail=broken.detail)
                raise broken

        # A promise about time can hold on one try and not on the next.
        with suppress(_Stop, BrokenPromise, hypothesis.errors.Flaky):
            attempt()
        return best

    def _reduced(self, finding: Finding) -> Finding:
        """Cut out of the text what the generator always writes."""
        if finding.promise == "valid text is accepted":  # Only the generator keeps text valid.
            return finding
        deadline, position = time.monotonic() + self._shrink_seconds / 2, 0
        while drafts := smaller_drafts(finding.sample.draft)[position:]:
            if time.monotonic() >= deadline:
                break
            sample = evolve(finding.sample, draft=drafts[0], valid=False)
            if (broken := self._broken(sample)) and broken.promise == finding.promise:
                finding = evolve(finding, sample=sample, detail=broken.detail)
            else:
                position += 1
        return finding

    def _broken(self, sample: Sample) -> BrokenPromise | None:
        self._on_sample(sample)
        try:
            check(sample, self._node)
        except BrokenPromise as broken:
            return broken
        return None
