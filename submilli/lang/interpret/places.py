"""Anything that can be assigned, in one form: a holder, a key, and how to read and write there."""

from __future__ import annotations

from collections.abc import Callable
from math import trunc
from typing import TYPE_CHECKING, NamedTuple

from submilli.lang.interpret import classes, variables
from submilli.lang.interpret.frames import Node, constant
from submilli.lang.syntax import nodes as ast
from submilli.lang.values.errors import reference_error
from submilli.lang.values.keyed import SHORT_KEY
from submilli.lang.values.members import is_off_limits
from submilli.lang.values.model import Instance, Value
from submilli.lang.values.properties import get_index, set_index
from submilli.lang.values.run import Run

if TYPE_CHECKING:
    from submilli.lang.interpret.builder import Builder

Storage = tuple[Value, Value]
"""A Python container and a key in it."""


class Place(NamedTuple):
    holder: Node
    key: Node
    read: Callable[[Value, Value], Value]
    write: Callable[[Value, Value, Value], object]


def place(b: Builder, target: ast.Node) -> Place:
    if isinstance(target, ast.Name):
        value, store = variables.name(b, target), variables.writer(b, target)
        return Place(
            lambda frame: frame,
            constant(None),
            lambda frame, _: value(frame),
            lambda frame, _, item: store(frame, item),
        )
    assert isinstance(target, (ast.Member, ast.Index))
    if isinstance(target.object, ast.Super):
        return _inherited(b, target, target.object)
    holder = b.expression(target.object)
    if is_private(target):
        read, write = b.slow(target, classes.read_private), b.slow(target, classes.write_private)
        return Place(holder, private_name(b, target), read, write)
    return Place(holder, key_of(b, target), b.slow(target, get_index), b.slow(target, set_index))


def key_of(b: Builder, node: ast.Member | ast.Index) -> Node:
    return constant(node.name) if isinstance(node, ast.Member) else b.expression(node.index)


def is_private(node: ast.Node) -> bool:
    return isinstance(node, (ast.Member, ast.Name)) and node.name[0] == "#"


def is_ordinary(node: ast.Member | ast.Index) -> bool:
    """Whether it is neither `super.x` nor `o.#x`."""
    return not (isinstance(node.object, ast.Super) or is_private(node))


def private_name(b: Builder, node: ast.Node) -> Node:
    variable = b.found.references.get(node)
    if variable is None:
        return variables.failure(node, reference_error, "A private name needs its class")
    return variables.read(b, variable, node)


def own_class(b: Builder, node: ast.Super) -> Node:
    variable = b.found.references.get(node)
    if variable is None:
        return variables.failure(node, reference_error, "`super` can be used only in a class")
    return variables.read(b, variable, node)


def _inherited(b: Builder, target: ast.Member | ast.Index, keyword: ast.Super) -> Place:
    cls, key = own_class(b, keyword), key_of(b, target)
    return Place(
        b.expression(keyword),
        lambda frame: (cls(frame), key(frame)),
        b.slow(target, classes.read_inherited),
        b.slow(target, classes.write_inherited),
    )


def storage(run: Run, holder: Value, key: Value) -> Storage | None:
    """Where a property's value lies, if replacing it there is all that an assignment would do."""
    if id(holder) in run.frozen:
        return None
    if type(key) is float and type(holder) is list:
        return (holder, trunc(key)) if 0 <= key < len(holder) and key.is_integer() else None
    if type(key) is str and len(key) <= SHORT_KEY and isinstance(holder, dict):
        if key in holder:
            return holder, key
        if not isinstance(holder, Instance) or is_off_limits(run, holder.cls, key):
            return None
    elif type(key) is str and len(key) <= SHORT_KEY and type(holder) is classes.GuestClass:
        is_own = holder.owner == run.owner and key in holder.statics
        return (holder.statics, key) if is_own else None
    elif type(key) is not classes.PrivateName or not isinstance(holder, Instance):
        return None
    return (holder.hidden, key) if holder.hidden and key in holder.hidden else None
