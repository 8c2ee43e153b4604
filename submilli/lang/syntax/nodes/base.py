"""The roots of the node classes, and the generic walk."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from operator import attrgetter
from typing import Any, TypeVar, dataclass_transform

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


def children(parent: Node) -> list[Node]:
    """The nodes directly below `parent`, in the order of its fields."""
    return _below([parent])


def walk(root: Node) -> Iterator[Node]:
    """`root` and all below it, each node before its children."""
    pending = [root]
    while pending:
        found = pending.pop()
        yield found
        pending += reversed(children(found))


def deepest(root: Node) -> tuple[int, Node]:
    """The number of nodes on the longest path down from `root`, and the last of them."""
    depth, level = 1, [root]
    while below := _below(level):
        depth, level = depth + 1, below
    return depth, level[0]


def _below(parents: Iterable[Node]) -> list[Node]:
    found: list[Node] = []
    for parent in parents:
        for value in _READERS[type(parent)](parent):
            if type(value) is list:
                found += [item for item in value if isinstance(item, Node)]
            elif isinstance(value, Node):
                found.append(value)
    return found


class _Readers(dict[Any, Callable[[Node], tuple[object, ...]]]):
    def __missing__(self, cls: Any) -> Callable[[Node], tuple[object, ...]]:
        reader = self[cls] = attrgetter(*(field.name for field in fields(cls)))
        return reader


_READERS = _Readers()
