"""Binary and unary operators. Two numbers are handled in the node; the rest is generic.

Each hot operator is written out, since calling `operator.add` would cost a third more. In these
one-line nodes `i` and `j` are slots, `left` and `right` nodes, and `k` a constant.
"""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

from submilli.lang.interpret import classes, logic, places, text
from submilli.lang.interpret.frames import UNSET, Frame, Node, Operand, as_node, constant
from submilli.lang.syntax import nodes as ast
from submilli.lang.values import operators
from submilli.lang.values.convert import to_number, type_of
from submilli.lang.values.keyed import SHORT_KEY
from submilli.lang.values.model import UNDEFINED, Value, is_nullish
from submilli.lang.values.properties import delete_property

if TYPE_CHECKING:
    from submilli.lang.interpret.builder import Builder

Generic = Callable[[Value, Value], Value]

_EQUALITIES = ("===", "!==", "==", "!=")
COMPARISONS = frozenset({"<", "<=", ">", ">=", "in", "instanceof", *_EQUALITIES})


def binary(b: Builder, node: ast.Binary) -> Node:
    symbol = node.operator
    if symbol == "+" and (joined := text.concatenation(b, node)):
        return joined
    if symbol == "in" and places.is_private(node.left):
        name, subject = places.private_name(b, node.left), b.expression(node.right)
        return lambda frame: classes.has_private(subject(frame), name(frame))
    slow = text.adder(b, node) if symbol == "+" else b.slow(node, operators.BINARY[symbol])
    left, k = b.operand(node.left), b.known(node.right)
    if symbol in _EQUALITIES:
        built = None if k is UNSET else _equality_with_constant(symbol, left, k)
        return built or _equality(symbol, left, b.operand(node.right), slow)
    if type(k) is float and (built := _with_constant(symbol, left, k, slow)):
        return built
    return _with_operands(symbol, left, b.operand(node.right), slow)


def _with_constant(symbol: str, operand: Operand, k: float, slow: Generic) -> Node | None:
    i, left = operand
    # fmt: off
    match symbol:
        case "+":
            return lambda f: (
                x + k if type(x := f[i] if left is None else left(f)) is float else slow(x, k))
        case "-":
            return lambda f: (
                x - k if type(x := f[i] if left is None else left(f)) is float else slow(x, k))
        case "*":
            return lambda f: (
                x * k if type(x := f[i] if left is None else left(f)) is float else slow(x, k))
        case "/" if k:
            return lambda f: (
                x / k if type(x := f[i] if left is None else left(f)) is float else slow(x, k))
        case "%" if k > 0:  # Python's remainder agrees only for positive numbers.
            return lambda f: (
                x % k if type(x := f[i] if left is None else left(f)) is float and x > 0.0
                else slow(x, k))
        case "<":
            return lambda f: (
                x < k if type(x := f[i] if left is None else left(f)) is float else slow(x, k))
        case "<=":
            return lambda f: (
                x <= k if type(x := f[i] if left is None else left(f)) is float else slow(x, k))
        case ">":
            return lambda f: (
                x > k if type(x := f[i] if left is None else left(f)) is float else slow(x, k))
        case ">=":
            return lambda f: (
                x >= k if type(x := f[i] if left is None else left(f)) is float else slow(x, k))
    # fmt: on
    apply = operators.ON_NUMBERS.get(symbol)
    if apply is None:
        return None
    return lambda f: (
        apply(x, k) if type(x := f[i] if left is None else left(f)) is float else slow(x, k)
    )


def _with_operands(symbol: str, first: Operand, second: Operand, slow: Generic) -> Node:
    (i, left), (j, right) = first, second
    if symbol == "+":

        def add(f: Frame) -> Value:
            x = f[i] if left is None else left(f)
            y = f[j] if right is None else right(f)
            return x + y if type(x) is float is type(y) else slow(x, y)

        return add
    if symbol == "%":

        def remainder(f: Frame) -> Value:
            x = f[i] if left is None else left(f)
            y = f[j] if right is None else right(f)
            return x % y if type(x) is float is type(y) and x > 0.0 < y else slow(x, y)

        return remainder
    apply: Generic = operators.ON_NUMBERS.get(symbol) or operators.ORDERS.get(symbol) or slow

    def operate(f: Frame) -> Value:
        x = f[i] if left is None else left(f)
        y = f[j] if right is None else right(f)
        return apply(x, y) if type(x) is float is type(y) else slow(x, y)

    def order(f: Frame) -> Value:
        x = f[i] if left is None else left(f)
        y = f[j] if right is None else right(f)
        if type(x) is float is type(y) or (type(x) is str is type(y) and len(x) <= SHORT_KEY):
            return apply(x, y)
        return slow(x, y)

    return order if symbol in operators.ORDERS else operate


def _equality_with_constant(symbol: str, operand: Operand, k: Value) -> Node | None:
    i, left = operand
    wanted, is_strict = symbol[0] == "=", len(symbol) == 3
    if not is_strict:
        if not is_nullish(k):
            return None
        return lambda f: (
            wanted is ((x := f[i] if left is None else left(f)) is None or x is UNDEFINED)
        )
    if is_nullish(k) or type(k) is bool:
        return lambda f: wanted is ((f[i] if left is None else left(f)) is k)
    if type(k) is str:  # The body's weight pays for comparing a literal, but not a long constant.
        if len(k) > SHORT_KEY:
            return None
        return lambda f: wanted is ((f[i] if left is None else left(f)) == k)
    if type(k) is float:  # To Python, `True == 1.0`.
        return lambda f: (
            wanted is ((x := f[i] if left is None else left(f)) == k and type(x) is float)
        )
    return None


def _equality(symbol: str, first: Operand, second: Operand, slow: Generic) -> Node:
    (i, left), (j, right) = first, second
    wanted = symbol[0] == "="

    def compare(f: Frame) -> Value:
        x = f[i] if left is None else left(f)
        y = f[j] if right is None else right(f)
        if type(x) is float is type(y) or (type(x) is str is type(y) and len(x) <= SHORT_KEY):
            return wanted is (x == y)
        return slow(x, y)

    return compare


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
