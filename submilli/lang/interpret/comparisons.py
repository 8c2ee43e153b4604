"""`<`, `===` and their kin, alone or fused with the branch that they decide."""

from __future__ import annotations

import math
import operator
from collections.abc import Callable
from typing import TYPE_CHECKING, NamedTuple

from submilli.lang.interpret import access, classes, places
from submilli.lang.interpret.frames import UNSET, Frame, Node, Operand
from submilli.lang.syntax import nodes as ast
from submilli.lang.values.convert import truthy
from submilli.lang.values.keyed import SHORT_KEY
from submilli.lang.values.model import UNDEFINED, Value, is_nullish
from submilli.lang.values.operators import BINARY, ORDERS

if TYPE_CHECKING:
    from submilli.lang.interpret.builder import Builder

Generic = Callable[[Value, Value], Value]

_EQUALITIES = ("===", "!==", "==", "!=")
OPERATORS = frozenset({"in", "instanceof", *ORDERS, *_EQUALITIES})


class _Range(NamedTuple):
    """Any comparison of a number with a constant asks whether it lies from `low` to `high`."""

    operand: Operand
    low: float
    high: float
    inside: bool
    """The answer for a number that does."""
    holds: Callable[[Value], Value]
    """The answer for any other value."""


def _range(b: Builder, node: ast.Expr) -> _Range | None:
    if not isinstance(node, ast.Binary) or node.operator not in (*ORDERS, *_EQUALITIES):
        return None
    k, symbol = b.known(node.right), node.operator
    if type(k) is not float or not math.isfinite(k):
        return None
    low = high = k
    if symbol[0] == "<":
        low, high = -math.inf, k if symbol == "<=" else math.nextafter(k, -math.inf)
    elif symbol[0] == ">":
        low, high = k if symbol == ">=" else math.nextafter(k, math.inf), math.inf
    slow = b.slow(node, BINARY[symbol])
    return _Range(b.operand(node.left), low, high, symbol[0] != "!", lambda x: slow(x, k))


def choice(b: Builder, test: ast.Expr, then: Node, otherwise: Node | None, ending: Value) -> Node:
    """`test ? then : otherwise`, where a missing `otherwise` gives `ending`."""
    found = _range(b, test)
    if found is None:
        return _on_condition(b, test, then, otherwise, ending)
    (slot, left), low, high, inside, holds_for = found
    within, outside = (then, otherwise) if inside else (otherwise, then)

    def choose(frame: Frame) -> Value:
        x = frame[slot] if left is None else left(frame)
        if (x <= high and x >= low) if type(x) is float else (holds_for(x) is inside):
            return ending if within is None else within(frame)
        return ending if outside is None else outside(frame)

    return choose


def _on_condition(
    b: Builder, test: ast.Expr, then: Node | None, otherwise: Node | None, ending: Value
) -> Node:
    if isinstance(test, ast.Unary) and test.operator == "!":
        test, then, otherwise = test.operand, otherwise, then
    slot, value = (0, b.condition(test)) if isinstance(test, ast.Logical) else b.operand(test)

    def choose(frame: Frame) -> Value:
        x = frame[slot] if value is None else value(frame)
        if x is True or (x is not False and x is not UNDEFINED and (type(x) is dict or truthy(x))):
            return ending if then is None else then(frame)
        return ending if otherwise is None else otherwise(frame)

    return choose


def comparison(b: Builder, node: ast.Binary) -> Node:
    symbol = node.operator
    if found := _range(b, node):
        return _in_range(found)
    if symbol == "in" and places.is_private(node.left):
        name, subject = places.private_name(b, node.left), b.expression(node.right)
        has = b.slow(node, classes.private_in)
        return lambda frame: has(subject(frame), name(frame))
    left = b.operand(node.left)
    if symbol in _EQUALITIES and (k := b.known(node.right)) is not UNSET:
        built = _equality_with_constant(symbol, left, k)
        field = access.local_field(b, node.left) if type(k) is str else None
        if built is not None:
            return built if field is None else _field_equals(*field, symbol[0] == "=", k, built)
    return _with_operands(symbol, left, b.operand(node.right), b.slow(node, BINARY[symbol]))


def _in_range(found: _Range) -> Node:
    (slot, left), low, high, inside, holds_for = found
    outside = not inside

    def test(frame: Frame) -> Value:
        x = frame[slot] if left is None else left(frame)
        if type(x) is float:
            return inside if x <= high and x >= low else outside
        return holds_for(x)

    return test


def _equality_with_constant(symbol: str, operand: Operand, k: Value) -> Node | None:
    slot, left = operand
    wanted, is_strict = symbol[0] == "=", len(symbol) == 3
    if is_nullish(k) and not is_strict:

        def is_absent(frame: Frame) -> Value:
            x = frame[slot] if left is None else left(frame)
            return wanted is (x is None or x is UNDEFINED)

        return is_absent
    if is_strict and (is_nullish(k) or type(k) is bool):
        return lambda frame: wanted is ((frame[slot] if left is None else left(frame)) is k)
    if is_strict and type(k) is str and len(k) <= SHORT_KEY:
        return lambda frame: wanted is ((frame[slot] if left is None else left(frame)) == k)
    return None


def _field_equals(slot: int, name: str, wanted: bool, text: str, general: Node) -> Node:
    """`order.status === "paid"`"""

    def test(frame: Frame) -> Value:
        x = frame[slot]
        return wanted is (x.get(name) == text) if type(x) is dict else general(frame)

    return test


def _with_operands(symbol: str, first: Operand, second: Operand, slow: Generic) -> Node:
    (i, left), (j, right) = first, second
    holds = ORDERS.get(symbol, slow)
    if symbol in _EQUALITIES:
        holds = operator.eq if symbol[0] == "=" else operator.ne

    def compare(frame: Frame) -> Value:
        x = frame[i] if left is None else left(frame)
        y = frame[j] if right is None else right(frame)
        if type(x) is float:
            if type(y) is float:
                return holds(x, y)
        elif type(x) is str and type(y) is str and len(x) <= SHORT_KEY:
            return holds(x, y)
        return slow(x, y)

    return compare
