"""The roots of the node classes, and the generic walk."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TypeVar, dataclass_transform

from attrs import define, fields

_T = TypeVar("_T")


@dataclass_transform(eq_default=False)
def node(cls: type[_T]) -> type[_T]:
    """A slotted class that hashes by identity: later phases key their tables by node.

    Not `frozen`, which would triple the cost of making one. Nothing changes a node after the parse.
    """
    return define(
        cls, eq=False, repr=False, weakref_slot=False, getstate_setstate=False, match_args=False
    )


@node
class Node:
    start: int
    end: int


class Expr(Node):
    __slots__ = ()


class Stmt(Node):
    __slots__ = ()


class TypeNode(Node):
    __slots__ = ()


def children(parent: Node) -> Iterator[Node]:
    """The nodes directly below `parent`, in the order of its fields."""
    for field in fields(type(parent))[2:]:
        value = getattr(parent, field.name)
        if isinstance(value, Node):
            yield value
        elif isinstance(value, list):
            yield from (item for item in value if isinstance(item, Node))
