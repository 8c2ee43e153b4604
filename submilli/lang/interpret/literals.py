"""Array, object and regular expression literals. Each pays for its memory before it is built."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING

from submilli.lang.interpret.frames import FREE_OPERANDS, Frame, Node, constant
from submilli.lang.syntax import nodes as ast
from submilli.lang.values import iteration
from submilli.lang.values.meter import ARRAY_BYTES, ITEM_BYTES, KEY_BYTES, LARGE, OBJECT_BYTES
from submilli.lang.values.model import Accessor, BigInt, Instance, Value, is_nullish
from submilli.lang.values.properties import LiteralClass, plain_fields, to_key
from submilli.lang.values.run import Run

if TYPE_CHECKING:
    from submilli.lang.interpret.builder import Builder

Fields = dict[str, Value]

_REGEX_NODE_BYTES = 900


def value_of(node: ast.Literal) -> Value:
    return BigInt(node.value) if type(node.value) is int else node.value


def literal(b: Builder, node: ast.Literal) -> Node:
    return constant(value_of(node))


def regex(b: Builder, node: ast.Regex) -> Node:
    from submilli.lang.builtins import regexp

    b.meter.hold(_REGEX_NODE_BYTES)
    make = b.slow(node, regexp.literal(node.pattern, node.flags))
    return lambda frame: make()


def array(b: Builder, site: ast.Node, items: Sequence[ast.Expr]) -> Node:
    """Also the arguments of a call."""
    if any(isinstance(item, ast.Spread) for item in items):
        return _array_with_spread(b, site, items)
    meter, size = b.meter, ARRAY_BYTES + ITEM_BYTES * len(items)
    operands = [b.operand(item) for item in items]

    def make(frame: Frame) -> Value:
        meter.room = room = meter.room - size
        if room < 0:
            meter.make_room(size, site)
        made = []
        for slot, item in operands:
            made.append(frame[slot] if item is None else item(frame))
        return made

    return make


def paying_for(b: Builder, site: ast.Node, slots: int, node: Node) -> Node:
    """`node`, which holds a list of `slots` values while it runs."""
    if slots <= FREE_OPERANDS:
        return node
    pay = b.slow(site, lambda run: run.meter.new_array(slots))
    return lambda frame: pay() or node(frame)


def _array_with_spread(b: Builder, site: ast.Node, items: Sequence[ast.Expr]) -> Node:
    b.may_call()
    parts = [
        (b.expression(item.value), b.slow(item, iteration.extend))
        if isinstance(item, ast.Spread)
        else (b.expression(item), None)
        for item in items
    ]
    meter, size = b.meter, ARRAY_BYTES + ITEM_BYTES * len(items)

    def make(frame: Frame) -> Value:
        meter.room = room = meter.room - size
        if room < 0:
            meter.make_room(size, site)
        made: list[Value] = []
        for item, extend in parts:
            if extend is None:
                made.append(item(frame))
            else:
                extend(made, item(frame))
        meter.watch(made, ITEM_BYTES * len(made))
        return made

    return make


def object_literal(b: Builder, node: ast.ObjectLiteral) -> Node:
    meter, size = b.meter, OBJECT_BYTES + KEY_BYTES * len(node.properties)
    simple = [
        (item.key, item.value)
        for item in node.properties
        if isinstance(item, ast.Property) and isinstance(item.key, str) and not _is_accessor(item)
    ]
    if len(simple) < len(node.properties):
        return _any_object(b, node, size)
    fields = [(key, *b.operand(value)) for key, value in simple]

    def make(frame: Frame) -> Value:
        meter.room = room = meter.room - size
        if room < 0:
            meter.make_room(size, node)
        made = {}
        for key, slot, value in fields:
            made[key] = frame[slot] if value is None else value(frame)
        return made

    return make


def _is_accessor(item: ast.Node) -> bool:
    return isinstance(item, ast.Property) and item.kind in ("get", "set")


def _any_object(b: Builder, node: ast.ObjectLiteral, size: int) -> Node:
    parts = [b.nested(_part, item) for item in node.properties]
    meter, has_accessors = b.meter, any(map(_is_accessor, node.properties))
    separate = b.slow(node, _with_accessors)

    def make(frame: Frame) -> Value:
        meter.room = room = meter.room - size
        if room < 0:
            meter.make_room(size, node)
        made: Fields = {}
        for add in parts:
            add(frame, made)
        return separate(made) if has_accessors else made

    return make


def _part(b: Builder, item: ast.Property | ast.Spread) -> Callable[[Frame, Fields], None]:
    value = b.expression(item.value)
    if isinstance(item, ast.Spread):
        spread = b.slow(item, _spread)
        return lambda frame, made: spread(made, value(frame))
    fixed = item.key if isinstance(item.key, str) else ""
    computed = None if isinstance(item.key, str) else b.expression(item.key)
    key_text, kind = b.slow(item, _paid_key), item.kind

    def add(frame: Frame, made: Fields) -> None:
        key = fixed if computed is None else key_text(computed(frame))
        if kind in ("get", "set"):
            add_accessor(made, key, kind, value(frame))
        else:
            made[key] = value(frame)

    return add


def _paid_key(run: Run, key: Value) -> str:
    run.meter.new_string(24)
    return to_key(run, key)


def add_accessor(table: dict[Value, Value], key: Value, kind: str, function: Value) -> None:
    """Add one half of an accessor, keeping the other."""
    other = table.get(key)
    get, set = (other.get, other.set) if type(other) is Accessor else (None, None)
    table[key] = Accessor(function, set) if kind == "get" else Accessor(get, function)


def _spread(run: Run, made: Fields, source: Value) -> None:
    if type(source) is dict:  # Keys are put in order when they are listed, so any order will do.
        fields = source
    elif is_nullish(source):
        return
    else:
        fields = plain_fields(run, source)
    run.meter.allocate(KEY_BYTES * len(fields))
    made.update(fields)
    if KEY_BYTES * len(fields) >= LARGE:
        run.meter.watch(made, KEY_BYTES * len(fields))


def _with_accessors(run: Run, made: Fields) -> Instance:
    run.meter.new_object(8 + 2 * len(made))
    accessors = {key: value for key, value in made.items() if type(value) is Accessor}
    instance = Instance.of(LiteralClass(list(made), accessors))
    instance.update((key, value) for key, value in made.items() if key not in accessors)
    return instance
