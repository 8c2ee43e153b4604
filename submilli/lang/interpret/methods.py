"""`object.name(arguments)`. A node remembers the native that it last found, and for which type."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING

from submilli.lang.interpret.closures import Closure
from submilli.lang.interpret.frames import UNSET, Frame, Node, Operand
from submilli.lang.syntax import nodes as ast
from submilli.lang.unwind import Unwind
from submilli.lang.values.classes import Namespace, NativeMethod, class_of
from submilli.lang.values.keyed import SHORT_KEY, Map, Set
from submilli.lang.values.members import find_method
from submilli.lang.values.meter import ITEM_BYTES
from submilli.lang.values.model import UNDEFINED, HostObject, Instance, Value
from submilli.lang.values.run import Run

if TYPE_CHECKING:
    from submilli.lang.interpret.builder import Builder
    from submilli.lang.interpret.calls import Invoke

General = Callable[[Frame, Value], Value]
"""The general node, told the object that is already evaluated."""


def evaluator(arguments: Sequence[Operand]) -> Node:
    def evaluate(frame: Frame) -> Value:
        values = []
        for slot, argument in arguments:
            values.append(frame[slot] if argument is None else argument(frame))
        return values

    return evaluate


def in_frame_order(arguments: Sequence[Operand]) -> list[tuple[int, int, Node | None]]:
    """Each argument, after the slot that it takes in the callee's frame."""
    return [(position, *operand) for position, operand in enumerate(arguments, 1)]


def method_call(
    b: Builder, node: ast.Call, callee: ast.Member, arguments: list[Operand], invoke: Invoke
) -> Node:
    receiver = this_slot, this_node = b.operand(callee.object)
    run, caller, owner, name = b.run, b.caller, b.layout.owner, callee.name
    count, evaluate, find = len(arguments), evaluator(arguments), b.slow(callee, find_method)
    (i, first), (j, second) = [*arguments, (0, None), (0, None)][:2]
    positions = in_frame_order(arguments)
    native_type: type | None = None
    native: Callable[..., Value] = find

    def call(outer: Frame, this: Value = UNSET) -> Value:
        nonlocal native_type, native
        if this is UNSET:
            this = outer[this_slot] if this_node is None else this_node(outer)
        kind = type(this)
        if kind is native_type:
            found = native  # Evaluating an argument may run this node again.
            try:
                if not count:
                    caller.site = node
                    return found(run, this)
                x = outer[i] if first is None else first(outer)
                if count == 1:
                    caller.site = node
                    return found(run, this, x)
                y = outer[j] if second is None else second(outer)
                caller.site = node
                return found(run, this, x, y)
            except Unwind as error:
                error.mark(node)
                raise
        if kind is Instance:
            method = this[name] if name in this else this.cls.members.get(name)
        else:
            method = this.get(name) if kind is dict else None
        if type(method) is Closure:
            code = method.code
            if count <= code.direct and code.owner == owner:
                frame = method.template.copy()
                frame[0] = this
                for position, slot, argument in positions:
                    frame[position] = outer[slot] if argument is None else argument(outer)
                enter = code.call
                return enter(frame, node)
        method = find(this, name)
        if _is_fixed(this, name, method) and count <= min(method.most, 2):
            native_type, native = kind, method.implementation
        return invoke(method, this, evaluate(outer))

    shortcut = _SHORTCUTS.get((name, count))
    return call if shortcut is None else shortcut(b, node, receiver, arguments, call)


def _is_fixed(this: Value, name: str, method: Value) -> bool:
    """Whether every value of this Python type has this native method."""
    if type(method) is not NativeMethod or not isinstance(this, method.receiver):
        return False
    if type(this) not in (list, str, float) and not isinstance(this, HostObject):
        return False
    cls = class_of(this)
    return type(this) is not Namespace and cls is not None and cls.find(name) is method


def _push(
    b: Builder, node: ast.Call, receiver: Operand, arguments: list[Operand], general: General
) -> Node:
    (this_slot, this_node), [(slot, argument)] = receiver, arguments
    meter, frozen, require_mutable = b.meter, b.run.frozen, b.slow(node, Run.require_mutable)

    def push(frame: Frame) -> Value:
        this = frame[this_slot] if this_node is None else this_node(frame)
        if type(this) is not list:
            return general(frame, this)
        item = frame[slot] if argument is None else argument(frame)
        if frozen:
            require_mutable(this)
        meter.room = room = meter.room - ITEM_BYTES
        if room < 0:
            meter.make_room(ITEM_BYTES, node)
        this.append(item)
        return len(this) + 0.0

    return push


def _get(
    b: Builder, node: ast.Call, receiver: Operand, arguments: list[Operand], general: General
) -> Node:
    (this_slot, this_node), [(slot, argument)] = receiver, arguments
    run = b.run

    def get(frame: Frame) -> Value:
        this = frame[this_slot] if this_node is None else this_node(frame)
        if type(this) is not Map:
            return general(frame, this)
        key = frame[slot] if argument is None else argument(frame)
        if (type(key) is str and len(key) <= SHORT_KEY) or (type(key) is float and key == key):
            return this.entries.get(key, UNDEFINED)
        return this.get(run, key)

    return get


def _has(
    b: Builder, node: ast.Call, receiver: Operand, arguments: list[Operand], general: General
) -> Node:
    (this_slot, this_node), [(slot, argument)] = receiver, arguments
    run = b.run

    def has(frame: Frame) -> Value:
        this = frame[this_slot] if this_node is None else this_node(frame)
        if type(this) is not Set and type(this) is not Map:
            return general(frame, this)
        key = frame[slot] if argument is None else argument(frame)
        if (type(key) is str and len(key) <= SHORT_KEY) or (type(key) is float and key == key):
            return key in this.entries
        return this.has(run, key)

    return has


def _set(
    b: Builder, node: ast.Call, receiver: Operand, arguments: list[Operand], general: General
) -> Node:
    (this_slot, this_node), [(i, first), (j, second)] = receiver, arguments
    run = b.run

    def put(frame: Frame) -> Value:
        this = frame[this_slot] if this_node is None else this_node(frame)
        if type(this) is not Map:
            return general(frame, this)
        key = frame[i] if first is None else first(frame)
        value = frame[j] if second is None else second(frame)
        entries = this.entries
        if ((type(key) is str and len(key) <= SHORT_KEY) or type(key) is float) and key in entries:
            entries[key] = value
            return this
        try:
            this.put(run, key, value)
        except Unwind as error:
            error.mark(node)
            raise
        return this

    return put


_SHORTCUTS = {("push", 1): _push, ("get", 1): _get, ("has", 1): _has, ("set", 2): _set}
