"""Runs the generators in turn, and shrinks what breaks a promise."""

from __future__ import annotations

import time
from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from itertools import count

import hypothesis
from attrs import frozen
from hypothesis import HealthCheck, Phase
from hypothesis.strategies import SearchStrategy

from submilli.fuzz.node import Node
from submilli.fuzz.promises import broken_by
from submilli.fuzz.sample import Sample
from submilli.fuzz.shrinking import shrink
from submilli.fuzz.strategies import GENERATORS

_BATCH = 50
_GREEDY_BATCH = 10

_SETTINGS = hypothesis.settings(
    max_examples=_BATCH,
    database=None,
    deadline=None,
    derandomize=False,
    phases=[Phase.generate],
    suppress_health_check=list(HealthCheck),
)


@frozen
class Finding:
    generator: str
    sample: Sample
    promise: str
    detail: str
    seconds: float
    """From the start of the campaign to the first sign of it."""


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
                for sample in self._samples(name, turn):
                    if (elapsed := time.monotonic() - started) >= seconds:
                        return
                    self.checked[name] += 1
                    self._on_sample(sample)
                    if broken := broken_by(sample, self._node):
                        small, broken = shrink(sample, broken, self._node, self._shrink_seconds)
                        if small.text not in seen:
                            seen.add(small.text)
                            yield Finding(name, small, broken.promise, broken.detail, elapsed)

    def _samples(self, name: str, turn: int) -> list[Sample]:
        samples: list[Sample] = []

        @hypothesis.seed(f"{self._seed} {name} {turn}")
        @_SETTINGS
        @hypothesis.given(self._generators[name])
        def collect(sample: Sample) -> None:
            samples.append(sample)

        collect()
        del samples[: bool(turn)]  # Each batch starts with the same one.
        return samples[:_GREEDY_BATCH] if any(each.greedy for each in samples) else samples
