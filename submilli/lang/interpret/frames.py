"""What every node agrees on.

A node is a closure that takes the frame of the running function. A frame is a list: `this`, the
arguments, then locals and captures. A variable that functions share and change lives in a cell,
which is a list of one item.

Memory is counted from named Python locals, so a node names each value that it holds while another
node runs.
"""

from collections.abc import Callable
from typing import Final, TypeAlias

from submilli.lang.values.model import Value

Frame: TypeAlias = list[Value]
Cell: TypeAlias = list[Value]
Node: TypeAlias = Callable[[Frame], Value]
Store: TypeAlias = Callable[[Frame, Value], None]

Operand: TypeAlias = tuple[int, Node | None]
"""A slot, or else a node. `frame[slot] if node is None else node(frame)` saves a local's call."""

Step: TypeAlias = tuple[int, Node]
"""A node, and the slot for its value. Slot 0, which holds `this`, stands for none."""

FREE_OPERANDS = 16
"""A node may hold this many values without paying for their slots: they are part of the stack."""


class Signal:
    """What a statement gives in place of a returned value. No program ever holds one."""

    __slots__ = ()


NEXT: Final = Signal()
"""The statement ended normally."""

UNSET: Final = Signal()
"""In a cell: the declaration has not run yet. From the builder: not known in advance."""


def constant(value: Value) -> Node:
    return lambda frame: value


def as_node(operand: Operand) -> Node:
    slot, node = operand
    return node or (lambda frame: frame[slot])
