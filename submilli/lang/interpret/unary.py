"""Unary operators."""

from __future__ import annotations

from typing import TYPE_CHECKING

from submilli.lang.interpret import logic, places
from submilli.lang.interpret.frames import UNSET, Frame, Node, as_node, constant
from submilli.lang.syntax import nodes as ast
from submilli.lang.values import operators
from submilli.lang.values.convert import to_number, type_of
from submilli.lang.values.model import UNDEFINED, Value
from submilli.lang.values.properties import delete_property

if TYPE_CHECKING:
    from submilli.lang.interpret.builder import Builder


def unary(b: Builder, node: ast.Unary) -> Node:
    if node.operator == "!":
        return logic.negation(b, node.operand)
    if node.operator == "delete":
        return _delete(b, node.operand)
    if (value := b.known(node)) is not UNSET:
        return constant(value)
    operand = as_node(b.operand(node.operand))
    if node.operator == "typeof":
        return lambda frame: type_of(operand(frame))
    if node.operator == "void":
        return lambda frame: (operand(frame), UNDEFINED)[1]
    if node.operator == "-":
        negate = b.slow(node, operators.negate)
        return lambda frame: -x if type(x := operand(frame)) is float else negate(x)
    apply = b.slow(node, to_number if node.operator == "+" else operators.invert)
    return lambda frame: apply(operand(frame))


def _delete(b: Builder, operand: ast.Expr) -> Node:
    target = ast.bare_target(operand)
    if isinstance(target, ast.OptionalChain):
        return logic.optional_chain(b, target, _delete, True)
    if not isinstance(target, (ast.Member, ast.Index)) or not places.is_ordinary(target):
        value = b.expression(operand)
        return lambda frame: (value(frame), True)[1]
    holder, key = b.expression(target.object), places.key_of(b, target)
    remove = b.slow(target, delete_property)

    def delete(frame: Frame) -> Value:
        subject = holder(frame)
        return remove(subject, key(frame))

    return delete
