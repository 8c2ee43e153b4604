"""What a comparator does, when it does nothing but compare keys of its two items.

A sort can then work out each key once, and leave the comparing to Python.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, NamedTuple


class Term(NamedTuple):
    """An expression without effects. `operation` is an operator, or one of these:

    - `item`; `constant`, of `value`; `outer`, the value at that index of `Ordering.outer`.
    - `read`, of a holder and a key; `method`, whose name is `value`, on its first operand.
    - `call` and `new`, of the built-in `value`.
    """

    operation: str
    operands: tuple[Term, ...] = ()
    value: Any = None


ITEM = Term("item")


class SortKey(NamedTuple):
    term: Term
    descending: bool
    comparison: str
    """`-`, `<`, `localeCompare` or a collator's `compare`."""
    settings: tuple[Term, ...] = ()
    """The locales and options, or the collator."""


class Ordering(NamedTuple):
    keys: Sequence[SortKey]
    outer: Sequence[Any] = ()
    demands: Sequence[tuple[Term, frozenset[type] | None]] = ()
    """What else the comparator evaluates, and the types for which it is sure not to throw."""
    reverses_ties: bool = False
    """As `a > b ? 1 : -1` does, since a sort only asks whether a later item goes first."""
