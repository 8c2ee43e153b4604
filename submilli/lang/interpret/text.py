"""Building strings: templates, `+`, and appending in place."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from sys import getrefcount
from typing import TYPE_CHECKING

from submilli.lang.interpret.frames import Frame, Node
from submilli.lang.interpret.literals import paying_for
from submilli.lang.numerals import number_text
from submilli.lang.syntax import nodes as ast
from submilli.lang.values import operators
from submilli.lang.values.census import UNSHARED
from submilli.lang.values.convert import join_text, reserve_string, to_primitive, to_string
from submilli.lang.values.meter import STRING_BYTES
from submilli.lang.values.model import MAX_STRING_LENGTH, Value
from submilli.lang.values.run import Run

if TYPE_CHECKING:
    from submilli.lang.interpret.builder import Builder

Appender = Callable[[Value, Value, Value], Value]
Convert = Callable[[Run, Value], str]

_SHORT = 4096
"""A string up to this long is paid for just after it is made, when its width is known."""


def _as_addend(run: Run, value: Value) -> str:
    return to_string(run, to_primitive(run, value, "default"))


def template(b: Builder, node: ast.Template) -> Node:
    return _interpolation(b, node, node.strings, node.values, to_string)


def concatenation(b: Builder, node: ast.Binary) -> Node | None:
    """A chain of `+` whose first sum is sure to be a string."""
    operands: list[ast.Expr] = []
    first: ast.Expr = node
    while isinstance(first, ast.Binary) and first.operator == "+":
        operands.append(first.right)
        first = first.left
        if len(operands) > 64:  # A long chain is built link by link, and must not be rescanned.
            return None
    if not (_is_text(first) or _is_text(operands[-1])):
        return None
    strings, values = [""], []
    for operand in (first, *reversed(operands)):
        if isinstance(operand, ast.Literal) and isinstance(operand.value, str):
            strings[-1] += operand.value
        else:
            values.append(operand)
            strings.append("")
    return _interpolation(b, node, strings, values, _as_addend)


def _is_text(node: ast.Expr) -> bool:
    return isinstance(node, ast.Template) or (
        isinstance(node, ast.Literal) and isinstance(node.value, str)
    )


def _interpolation(
    b: Builder, site: ast.Node, strings: Sequence[str], values: Sequence[ast.Expr], how: Convert
) -> Node:
    meter, convert, join = b.meter, b.slow(site, how), b.slow(site, join_text)
    operands = [(2 * index + 1, *b.operand(value)) for index, value in enumerate(values)]
    blank = [""] * (2 * len(values) + 1)
    blank[::2] = strings
    fixed = sum(map(len, strings))

    def interpolate(frame: Frame) -> Value:
        parts, length = blank.copy(), fixed
        for position, slot, value in operands:
            x = frame[slot] if value is None else value(frame)
            if type(x) is not str:
                x = number_text(x) if type(x) is float else convert(x)
            parts[position] = x
            length += len(x)
        if length > _SHORT:
            return join(parts)
        joined = "".join(parts)
        meter.room = room = meter.room - STRING_BYTES - (length if joined.isascii() else 2 * length)
        if room < 0:
            meter.make_room(0, site)
        return joined

    if len(operands) != 1 or fixed > _SHORT:
        return paying_for(b, site, len(operands), interpolate)
    [(_, slot, value)], (before, after) = operands, strings

    def surround(frame: Frame) -> Value:
        x = frame[slot] if value is None else value(frame)
        if type(x) is float:
            x = number_text(x)
        elif type(x) is not str or len(x) > _SHORT:
            x = convert(x)
            return join((before, x, after))
        joined = f"{before}{x}{after}"
        size = len(joined) if joined.isascii() else 2 * len(joined)
        meter.room = room = meter.room - STRING_BYTES - size
        if room < 0:
            meter.make_room(0, site)
        return joined

    return surround


def adder(b: Builder, site: ast.Node) -> Callable[[Value, Value], Value]:
    """`x + y`, for anything but two numbers."""
    meter, add = b.meter, b.slow(site, operators.add)

    def apply(x: Value, y: Value) -> Value:
        if type(x) is not str or type(y) is not str or (length := len(x) + len(y)) > _SHORT:
            return add(x, y)
        joined = x + y
        meter.room = room = meter.room - STRING_BYTES - (length if joined.isascii() else 2 * length)
        if room < 0:
            meter.make_room(0, site)
        return joined

    return apply


def extender(
    b: Builder, whole: ast.Expr, addends: Sequence[ast.Expr]
) -> Callable[[Frame, Value], Value]:
    """Evaluates the sum or template `whole` with a given value in place of its first operand."""
    add = adder(b, whole)
    if isinstance(whole, ast.Template):
        rest = _interpolation(b, whole, whole.strings[1:], whole.values[1:], to_string)
        convert = b.slow(whole, to_string)

        def fill(frame: Frame, first: Value) -> Value:
            start = convert(first)
            return add(start, rest(frame))

        return fill
    nodes = [b.expression(addend) for addend in addends]

    def total(frame: Frame, x: Value) -> Value:
        for node in nodes:
            y = node(frame)
            x = x + y if type(x) is float and type(y) is float else add(x, y)
        return x

    return total


def appender(b: Builder, site: ast.Node) -> Appender:
    """`holder[key] += addition`, where a string lies, and `addition` is a primitive.

    The caller must hold no reference to the string.
    """
    meter, convert, reserve = b.meter, b.slow(site, _as_addend), b.slow(site, reserve_string)

    def append(holder: Value, key: Value, addition: Value) -> Value:
        text = holder[key]
        if type(addition) is not str:
            addition = convert(addition)
        length = len(text) + len(addition)
        # CPython grows a string in place only if nothing else refers to it and its width stays.
        if getrefcount(text) > UNSHARED or length > MAX_STRING_LENGTH:
            reserve(length, text.isascii() and addition.isascii())
        else:
            if text.isascii():
                size = len(addition) if addition.isascii() else 2 * length
            else:
                size = 2 * len(addition)
            meter.room = room = meter.room - size
            if room < 0:
                meter.make_room(size, site)
        holder[key] = None
        text += addition
        holder[key] = text
        return text

    return append
