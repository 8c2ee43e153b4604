"""Expressions that decide what else is evaluated: conditions, `&&`, `??`, `?:` and `?.`."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

from submilli.lang.interpret import comparisons, statements
from submilli.lang.interpret.frames import Frame, Node
from submilli.lang.syntax import nodes as ast
from submilli.lang.values.convert import truthy
from submilli.lang.values.errors import describe, type_error
from submilli.lang.values.model import UNDEFINED, Value
from submilli.lang.values.run import Run

if TYPE_CHECKING:
    from submilli.lang.interpret.builder import Builder


def _is_boolean(node: ast.Expr) -> bool:
    if isinstance(node, ast.Binary):
        return node.operator in comparisons.OPERATORS
    if isinstance(node, ast.Unary):
        return node.operator == "!"
    return isinstance(node, ast.Literal) and type(node.value) is bool


def condition(b: Builder, node: ast.Expr) -> Node:
    if _is_boolean(node):
        return b.expression(node)
    if isinstance(node, ast.Logical) and node.operator != "??" and node not in b.checks:
        left, right = b.condition(node.left), b.condition(node.right)
        if node.operator == "&&":
            return lambda frame: left(frame) and right(frame)
        return lambda frame: left(frame) or right(frame)
    slot, value = b.operand(node)

    def test(frame: Frame) -> Value:
        x = frame[slot] if value is None else value(frame)
        if x is True or x is False:
            return x
        return x is not UNDEFINED and (type(x) is dict or truthy(x))

    return test


def negation(b: Builder, operand: ast.Expr) -> Node:
    test = b.condition(operand)
    return lambda frame: not test(frame)


def logical(b: Builder, node: ast.Logical) -> Node:
    left, right = b.expression(node.left), b.expression(node.right)
    if node.operator == "??":
        return lambda frame: right(frame) if (x := left(frame)) is UNDEFINED or x is None else x
    if node.operator == "&&":
        return lambda frame: (
            right(frame) if (x := left(frame)) is True or (x is not False and truthy(x)) else x
        )
    return lambda frame: (
        x if (x := left(frame)) is True or (x is not False and truthy(x)) else right(frame)
    )


def conditional(b: Builder, node: ast.Conditional) -> Node:
    then, otherwise = b.expression(node.then), b.expression(node.otherwise)
    return comparisons.choice(b, node.test, then, otherwise, None)


def comma(b: Builder, node: ast.Comma) -> Node:
    *leading, last = node.items
    return statements.chain([b.effect(item) for item in leading], b.expression(last))


def non_null(b: Builder, node: ast.NonNull) -> Node:
    value, refuse = b.expression(node.value), b.slow(node, _refuse_absent)
    source = b.layout.source.text

    def require(frame: Frame) -> Value:
        x = value(frame)
        return refuse(x, source, node.value) if x is UNDEFINED or x is None else x

    return require


def _refuse_absent(run: Run, value: Value, source: str, node: ast.Expr) -> None:
    raise type_error(f"`{quote(source, node)}` is {describe(value)}, although `!` says it is not")


def quote(source: str, node: ast.Node) -> str:
    """The text of `node`, short enough for a message."""
    return " ".join(source[node.start : min(node.end, node.start + 80)].split())


def optional_chain(
    b: Builder,
    node: ast.OptionalChain,
    build: Callable[[Builder, ast.Expr], Node] | None = None,
    absent: Value = UNDEFINED,
) -> Node:
    """Each value before a `?.` is put in a slot and tested. The rest is then an ordinary chain."""
    spine, tested = [], set()
    link = node.chain
    while isinstance(link, (ast.Member, ast.Index, ast.Call, ast.NonNull)):
        if isinstance(link, ast.NonNull):
            inner = link.value
        else:
            inner = link.callee if isinstance(link, ast.Call) else link.object
            if link.optional:
                tested.add(inner)
        spine.append(link := inner)
    guards = []
    for part in reversed(spine):
        if (slot := b.found.spare_slots.get(part)) is not None:
            guards.append((slot, b.expression(part), part in tested))
            b.held[part] = slot
    rest = b.expression(node.chain) if build is None else build(b, node.chain)

    def follow(frame: Frame) -> Value:
        result = absent
        for slot, value, is_tested in guards:
            frame[slot] = x = value(frame)
            if is_tested and (x is UNDEFINED or x is None):
                break
        else:
            result = rest(frame)
        frame[slot] = None  # A second reference would make the next append copy a string.
        return result

    return follow
