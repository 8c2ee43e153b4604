"""Hypothesis strategies for programs and policies, and the promises to check on them.

    @given(fuzz.typed_programs())
    def test_promises(sample):
        fuzz.check(sample)

Needs the extra `fuzz`.
"""

from submilli.fuzz.campaign import Campaign, Finding
from submilli.fuzz.node import Node
from submilli.fuzz.promises import BrokenPromise, check
from submilli.fuzz.sample import Sample
from submilli.fuzz.shrinking import shrink
from submilli.fuzz.strategies import (
    GENERATORS,
    blueprints,
    builtin_calls,
    filters,
    lying_programs,
    mutated,
    runaway_programs,
    texts,
    typed_programs,
)

__all__ = [
    "GENERATORS",
    "BrokenPromise",
    "Campaign",
    "Finding",
    "Node",
    "Sample",
    "blueprints",
    "builtin_calls",
    "check",
    "filters",
    "lying_programs",
    "mutated",
    "runaway_programs",
    "shrink",
    "texts",
    "typed_programs",
]
