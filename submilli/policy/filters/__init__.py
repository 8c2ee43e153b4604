"""The filter language: text is parsed to a tree, and the tree is built into one predicate."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from types import MappingProxyType
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from submilli.policy.filters.tree import Expression

Predicate = Callable[[Mapping[str, Any], Mapping[str, str]], bool]
"""Takes a call's context and the session's variables. Never raises."""


class Filter:
    """The condition of a rule, such as `path glob "/out/*" and length < 1000`."""

    __slots__ = ("predicate", "text", "tree")

    def __init__(self, text: str, tree: Expression, predicate: Predicate) -> None:
        self.text = text
        self.tree = tree
        self.predicate = predicate

    @classmethod
    def parse(cls, text: str) -> Filter:
        """Raises `BlueprintError`, with a caret under the fault."""
        from submilli.policy.filters.parser import parse_filter

        return cls(text, *parse_filter(text))

    def matches(
        self, context: Mapping[str, Any], variables: Mapping[str, str] = MappingProxyType({})
    ) -> bool:
        """Whether a call with these fields matches. A variable that is absent is unbound."""
        return self.predicate(context, variables)

    def __eq__(self, other: object) -> bool:
        """Filters are equal when they differ only in spacing and spelling."""
        return isinstance(other, Filter) and self.tree == other.tree

    def __hash__(self) -> int:
        return hash(self.tree)

    def __str__(self) -> str:
        return self.text

    def __repr__(self) -> str:
        return f"Filter({self.text!r})"
