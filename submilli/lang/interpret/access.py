"""Reading properties: `o.name` and `o[key]`.

Only a `dict` accepts a `str` subscript, so trying one is a complete guard.
"""

from __future__ import annotations

from math import trunc
from typing import TYPE_CHECKING

from submilli.lang.interpret import places, rights
from submilli.lang.interpret.frames import UNSET, Frame, Node, constant
from submilli.lang.numerals import number_text
from submilli.lang.syntax import nodes as ast
from submilli.lang.values.errors import ErrorInstance, ErrorType
from submilli.lang.values.keyed import SHORT_KEY, Keyed
from submilli.lang.values.members import get_property
from submilli.lang.values.model import UNDEFINED, Accessor, Instance, Value, is_primitive
from submilli.lang.values.properties import get_index

if TYPE_CHECKING:
    from submilli.lang.interpret.builder import Builder


def member(b: Builder, node: ast.Member) -> Node:
    if not places.is_ordinary(node):
        return rights.property_value(
            b, _private(b, node) if places.is_private(node) else _any(b, node)
        )
    value = b.known(node)
    if value is not UNSET and is_primitive(value):
        return constant(value)
    if node.name in ("length", "size", "message"):
        return rights.property_value(b, _built_in(b, node))
    return rights.property_value(b, _field(b, node))


def local_field(b: Builder, node: ast.Node) -> tuple[int, str] | None:
    """The slot and name of `local.name`. On a `dict` that has it, reading it twice is harmless."""
    if not isinstance(node, ast.Member) or not places.is_ordinary(node):
        return None
    slot = b.slot(node.object)
    return None if slot is None or node in b.checks or node in b.held else (slot, node.name)


def _field(b: Builder, node: ast.Member) -> Node:
    slot, holder = b.operand(node.object)
    name, read = node.name, b.slow(node, get_property)
    misses = False

    def field(frame: Frame) -> Value:
        nonlocal misses
        subject = frame[slot] if holder is None else holder(frame)
        if misses:  # An exception costs ten lookups, so a node that has met one stops trying.
            return subject.get(name, UNDEFINED) if type(subject) is dict else read(subject, name)
        try:
            return subject[name]
        except (KeyError, TypeError):
            misses = True
        return read(subject, name)

    return field


def _built_in(b: Builder, node: ast.Member) -> Node:
    slot, holder = b.operand(node.object)
    name, read = node.name, b.slow(node, get_property)

    def length(frame: Frame) -> Value:
        x = frame[slot] if holder is None else holder(frame)
        return len(x) + 0.0 if type(x) is list or type(x) is str else read(x, name)

    def size(frame: Frame) -> Value:
        x = frame[slot] if holder is None else holder(frame)
        return len(x.entries) + 0.0 if isinstance(x, Keyed) else read(x, name)

    def message(frame: Frame) -> Value:
        x = frame[slot] if holder is None else holder(frame)
        if type(x) is ErrorInstance and type(x.cls) is ErrorType and name not in x:
            return x.message
        return read(x, name)

    return length if name == "length" else size if name == "size" else message


def _private(b: Builder, node: ast.Member) -> Node:
    holder, name, read, _ = places.place(b, node)

    def private(frame: Frame) -> Value:
        subject, key = holder(frame), name(frame)
        if type(subject) is Instance and subject.hidden is not None:
            value = subject.hidden.get(key, UNSET)
            if value is not UNSET and type(value) is not Accessor:
                return value
        return read(subject, key)

    return private


def _any(b: Builder, node: ast.Member | ast.Index) -> Node:
    holder, key, read, _ = places.place(b, node)

    def get(frame: Frame) -> Value:
        subject = holder(frame)
        return read(subject, key(frame))

    return get


def index(b: Builder, node: ast.Index) -> Node:
    if not places.is_ordinary(node):
        return rights.property_value(b, _any(b, node))
    slot, holder = b.operand(node.object)
    read, fixed = b.slow(node, get_index), b.known(node.index)
    if type(fixed) is float and fixed >= 0 and fixed.is_integer():
        at = trunc(fixed)

        def fixed_item(frame: Frame) -> Value:
            x = frame[slot] if holder is None else holder(frame)
            return x[at] if isinstance(x, list) and at < len(x) else read(x, fixed)

        return rights.property_value(b, fixed_item)
    key_slot, key_node = b.operand(node.index)

    def item(frame: Frame) -> Value:
        x = frame[slot] if holder is None else holder(frame)
        key = frame[key_slot] if key_node is None else key_node(frame)
        if type(key) is float:
            if (
                (type(x) is list or (type(x) is str and x.isascii()))
                and key >= 0.0
                and key.is_integer()
            ):
                try:
                    return x[trunc(key)]
                except IndexError:
                    return UNDEFINED
            if type(x) is dict:
                return x.get(number_text(key), UNDEFINED)
        elif type(x) is dict and type(key) is str and len(key) <= SHORT_KEY:
            return x.get(key, UNDEFINED)
        return read(x, key)

    return rights.property_value(b, item)
