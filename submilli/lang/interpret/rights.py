"""A function that is taken from another owner stays the taker's, wherever it is handed on."""

from __future__ import annotations

from typing import TYPE_CHECKING

from submilli.lang.interpret.closures import Closure
from submilli.lang.interpret.frames import Frame, Node, Store
from submilli.lang.syntax import nodes as ast
from submilli.lang.unwind import MAIN
from submilli.lang.values.classes import Namespace
from submilli.lang.values.members import delegated
from submilli.lang.values.model import Function, Value

if TYPE_CHECKING:
    from submilli.lang.interpret.builder import Builder


def imported(b: Builder, read: Node) -> Node:
    """An import that is used as a value."""
    run, owner = b.run, b.layout.owner

    def take(frame: Frame) -> Value:
        value = read(frame)
        if not isinstance(value, Function) or (
            type(value) is Closure and value.code.owner == owner
        ):
            return value
        return delegated(run, value, owner)

    return take


def property_value(b: Builder, read: Node) -> Node:
    """A property or a result that is used as a value. It may be a Package's function."""
    if not b.module.unit.meets_other_owners:
        return read
    run = b.run
    return lambda frame: x.taken(run) if type(x := read(frame)) is Closure else x


def item_store(b: Builder, store: Store) -> Store:
    """Stores an item that a loop or a pattern takes."""
    run = b.run
    return lambda frame, x: store(frame, x.taken(run) if type(x) is Closure else x)


def may_be_handed(b: Builder, callee: ast.Expr) -> bool:
    """Whether a Package's `new` or `extends` may meet a class that it did not import.

    A class does not remember who took it, so such a one is constructed on behalf of the program.
    """
    if isinstance(callee, ast.Member) and type(b.known(callee.object)) is Namespace:
        return False
    variable = b.found.references.get(callee) if isinstance(callee, ast.Name) else None
    return b.layout.owner != MAIN and (variable is None or variable.kind != "import")
