"""Arithmetic. Two numbers are handled in the node, and the rest by the generic operation.

With a float on one side, Python gives JavaScript's answer or a `TypeError`, so trying is the guard.
The hottest operators are written out: a call to `operator.add` would cost a third more.
"""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

from submilli.lang.interpret import text
from submilli.lang.interpret.frames import Frame, Node, Operand
from submilli.lang.syntax import nodes as ast
from submilli.lang.values.model import Value
from submilli.lang.values.operators import BINARY, ON_NUMBERS

if TYPE_CHECKING:
    from submilli.lang.interpret.builder import Builder

Generic = Callable[[Value, Value], Value]


def arithmetic(b: Builder, node: ast.Binary) -> Node:
    symbol = node.operator
    if symbol == "+" and (joined := text.concatenation(b, node)):
        return joined
    slow = text.adder(b, node) if symbol == "+" else b.slow(node, BINARY[symbol])
    if type(k := b.known(node.right)) is float:
        return _with_constant(symbol, b.operand(node.left), k, slow)
    if symbol == "*" and type(k := b.known(node.left)) is float:
        return _with_constant(symbol, b.operand(node.right), k, slow)
    return _with_operands(symbol, b.operand(node.left), b.operand(node.right), slow)


def _with_constant(symbol: str, operand: Operand, k: float, slow: Generic) -> Node:
    slot, left = operand
    if symbol in ("+", "-"):
        addend = k if symbol == "+" else -k

        def add(frame: Frame) -> Value:
            x = frame[slot] if left is None else left(frame)
            try:
                return x + addend
            except TypeError:
                return slow(x, k)

        return add
    if symbol == "*":

        def multiply(frame: Frame) -> Value:
            x = frame[slot] if left is None else left(frame)
            try:
                return x * k
            except TypeError:
                return slow(x, k)

        return multiply
    apply = ON_NUMBERS[symbol]
    if symbol == "%" and k > 0:

        def remainder(frame: Frame) -> Value:
            x = frame[slot] if left is None else left(frame)
            if type(x) is float and x > 0.0:  # Python's remainder differs for the others.
                return x % k
            return apply(x, k) if type(x) is float else slow(x, k)

        return remainder
    if symbol == "/" and k:
        apply = float.__truediv__

    def operate(frame: Frame) -> Value:
        x = frame[slot] if left is None else left(frame)
        return apply(x, k) if type(x) is float else slow(x, k)

    return operate


def _with_operands(symbol: str, first: Operand, second: Operand, slow: Generic) -> Node:
    (i, left), (j, right) = first, second
    if symbol == "+":

        def add(frame: Frame) -> Value:
            x = frame[i] if left is None else left(frame)
            y = frame[j] if right is None else right(frame)
            return x + y if type(x) is float and type(y) is float else slow(x, y)

        return add
    if symbol == "*":

        def multiply(frame: Frame) -> Value:
            x = frame[i] if left is None else left(frame)
            y = frame[j] if right is None else right(frame)
            return x * y if type(x) is float and type(y) is float else slow(x, y)

        return multiply
    apply = ON_NUMBERS[symbol]

    def operate(frame: Frame) -> Value:
        x = frame[i] if left is None else left(frame)
        y = frame[j] if right is None else right(frame)
        return apply(x, y) if type(x) is float and type(y) is float else slow(x, y)

    return operate
