"""Calls and `new`. A call to the owner's own function fills the frame itself; a call to a native
passes its arguments straight on; anything else goes through `Function.invoke`.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import partial
from typing import TYPE_CHECKING

from submilli.lang.interpret import classes, literals, logic, methods, places, rights
from submilli.lang.interpret.closures import Closure
from submilli.lang.interpret.frames import FREE_OPERANDS, UNSET, Frame, Node, Operand, constant
from submilli.lang.syntax import nodes as ast
from submilli.lang.unwind import MAIN, Unwind
from submilli.lang.values.classes import Class, NativeFunction
from submilli.lang.values.errors import type_error
from submilli.lang.values.members import find_method
from submilli.lang.values.model import (
    ANY_NUMBER,
    PRIMITIVES,
    UNDEFINED,
    Delegate,
    Function,
    Instance,
    TaggedArray,
    Value,
)
from submilli.lang.values.properties import to_key
from submilli.lang.values.run import Run

if TYPE_CHECKING:
    from submilli.lang.interpret.builder import Builder

Invoke = Callable[[Value, Value, Sequence[Value]], Value]

_FREE_UNFINISHED_CALLS = 6


def call(b: Builder, node: ast.Call) -> Node:
    if b.module.unit.takes_items and b.known(node.callee) is UNSET:  # As in `handlers.get(name)`.
        return rights.property_value(b, b.nested(_call, node))
    return _call(b, node)


def _call(b: Builder, node: ast.Call) -> Node:
    b.may_call()
    callee = node.callee
    if isinstance(callee, ast.Super):
        return _super_call(b, node, callee)
    while isinstance(callee, (ast.Cast, ast.Instantiation)) and callee not in b.held:
        callee = callee.value  # `(o.f as F)()` still has its `this`.
    known = UNSET if node.optional else b.known(callee)
    type_argument = b.module.unit.checked.type_arguments.get(node)
    if type_argument is not None and known is not UNSET:
        known, type_argument = _specialised(known, type_argument), None
    if type_argument is not None or _needs_array(b, node.arguments):
        return _any_call(b, node, callee, known, literals.array(b, node, node.arguments))
    arguments = b.arguments(node.arguments)
    if type(known) is NativeFunction:
        return _native_call(b, node, known, arguments)
    if type(known) is Closure and _is_direct(b, known, arguments):
        return _known_call(b, node, known, arguments)
    if known is UNSET and callee not in b.held:
        if isinstance(callee, ast.Member) and places.is_ordinary(callee):
            return methods.method_call(b, node, callee, arguments, invoker(b, node, callee))
        if not isinstance(callee, (ast.Member, ast.Index, ast.NonNull, ast.OptionalChain)):
            return _function_call(b, node, callee, arguments)
    return _any_call(b, node, callee, known, methods.evaluator(arguments))


def _needs_array(b: Builder, arguments: Sequence[ast.Expr]) -> bool:
    """Whether so much can be waiting for them that it must be paid for."""
    return (
        len(arguments) > FREE_OPERANDS
        or b.unfinished_calls >= _FREE_UNFINISHED_CALLS
        or any(isinstance(item, ast.Spread) for item in arguments)
    )


def _is_direct(b: Builder, function: Closure, arguments: Sequence[Operand]) -> bool:
    return function.code.owner == b.layout.owner and len(arguments) <= function.code.direct


def _specialised(function: Value, type_argument: object) -> Value:
    """The function that `get<T>` selects."""
    if type(function) is Delegate:
        inner = _specialised(function.innermost, type_argument)
        return function if function.bound else Delegate(inner, function.owner)
    if isinstance(function, NativeFunction) and function.specialise is not None:
        return function.specialise(type_argument)
    return function


def invoker(b: Builder, site: ast.Node, callee: ast.Expr) -> Invoke:
    """Calls any value."""
    run, caller, source = b.run, b.caller, b.layout.source.text

    def invoke(function: Value, this: Value, args: Sequence[Value]) -> Value:
        caller.site = site
        try:
            if not isinstance(function, Function):
                raise type_error(f"{logic.quote(source, callee)} is not a function")
            return function.invoke(run, this, args)
        except Unwind as error:
            error.mark(site)
            raise

    return invoke


def _known_call(b: Builder, node: ast.Call, function: Closure, arguments: list[Operand]) -> Node:
    """A call to a function of the module. This is `Code.enter`, written out to save a call."""
    code, template, meter, stack = function.code, function.template, b.meter, b.run.stack
    weight = code.weight
    first_slot, first = arguments[0] if arguments else (-1, None)
    others = methods.in_frame_order(arguments)[1:]

    def run(outer: Frame) -> Value:
        frame = template.copy()
        if first is not None:
            frame[1] = first(outer)
        elif first_slot >= 0:
            frame[1] = outer[first_slot]
        if others:
            for position, slot, argument in others:
                frame[position] = outer[slot] if argument is None else argument(outer)
        before = stack.left
        left = before - code.step
        fuel = meter.fuel - weight
        if left < 0 or fuel < 0:
            return code.enter(frame, node)
        meter.fuel = fuel
        stack.left = left
        body = code.body
        try:
            return body(frame)
        except Unwind as error:
            error.leave(code.layout, node)
            raise
        finally:
            stack.left = before

    return run


def _function_call(b: Builder, node: ast.Call, callee: ast.Expr, arguments: list[Operand]) -> Node:
    callee_slot, callee_node = b.operand(callee)
    positions = methods.in_frame_order(arguments)
    count, owner = len(arguments), b.layout.owner
    invoke, evaluate = invoker(b, node, callee), methods.evaluator(arguments)

    def run(outer: Frame) -> Value:
        function = outer[callee_slot] if callee_node is None else callee_node(outer)
        if type(function) is Closure:
            code = function.code
            if count <= code.direct and code.owner == owner:
                frame = function.template.copy()
                for position, slot, argument in positions:
                    frame[position] = outer[slot] if argument is None else argument(outer)
                enter = code.call
                return enter(frame, node)
        return invoke(function, UNDEFINED, evaluate(outer))

    return run


def _native_call(
    b: Builder, node: ast.Call, function: NativeFunction, arguments: list[Operand]
) -> Node:
    count = len(arguments)
    if not 1 <= count <= min(function.most, 2):
        return _any_call(b, node, node.callee, function, methods.evaluator(arguments))
    run, caller, implementation = b.run, b.caller, function.implementation
    (i, first), (j, second) = arguments[0], arguments[-1]

    def call_with_one(frame: Frame) -> Value:
        x = frame[i] if first is None else first(frame)
        caller.site = node
        try:
            return implementation(run, x)
        except Unwind as error:
            error.mark(node)
            raise

    def call_with_two(frame: Frame) -> Value:
        x = frame[i] if first is None else first(frame)
        y = frame[j] if second is None else second(frame)
        caller.site = node
        try:
            return implementation(run, x, y)
        except Unwind as error:
            error.mark(node)
            raise

    return call_with_one if count == 1 else call_with_two


def _any_call(b: Builder, site: ast.Expr, callee: ast.Expr, known: Value, arguments: Node) -> Node:
    find, invoke = b.nested(_callee, callee, known), invoker(b, site, callee)
    type_argument = None
    if isinstance(site, ast.Call) and known is UNSET:
        type_argument = b.module.unit.checked.type_arguments.get(site)

    def run(frame: Frame) -> Value:
        function, this = find(frame)
        if type_argument is not None:
            function = _specialised(function, type_argument)
        return invoke(function, this, arguments(frame))

    return run


def _callee(b: Builder, callee: ast.Expr, known: Value) -> Callable[[Frame], tuple[Value, Value]]:
    """Gives the function and its `this`."""
    if known is not UNSET:
        this = UNDEFINED
        if isinstance(callee, ast.Member) and not isinstance(known, Closure):
            this = b.known(callee.object)
        return constant((known, this if isinstance(this, Class) else UNDEFINED))
    if isinstance(callee, ast.OptionalChain) and callee not in b.held:  # `(o?.f)()`
        last_link = partial(_callee, known=UNSET)
        return logic.optional_chain(b, callee, last_link, (UNDEFINED, UNDEFINED))
    target = callee.value if isinstance(callee, ast.NonNull) and callee not in b.held else callee
    if not isinstance(target, (ast.Member, ast.Index)) or target in b.held:
        function = b.expression(callee)
        receiver = constant(UNDEFINED)
        if isinstance(target, (ast.Member, ast.Index)):
            receiver = b.expression(target.object)
        return lambda frame: (function(frame), receiver(frame))
    holder, key, read, _ = places.place(b, target)
    if places.is_ordinary(target):
        read = b.slow(target, _find_by_key)

    def find(frame: Frame) -> tuple[Value, Value]:
        this = holder(frame)
        return read(this, key(frame)), this

    return find


def _find_by_key(run: Run, value: Value, key: Value) -> Value:
    return find_method(run, value, to_key(run, key))


def tagged_template(b: Builder, node: ast.TaggedTemplate) -> Node:
    b.may_call()
    cooked = [UNDEFINED if string is None else string for string in node.strings]
    strings = TaggedArray(cooked, {"raw": list(node.raw)})
    b.run.freeze(strings.fields["raw"])
    b.run.freeze(strings)
    arguments = [(0, constant(strings)), *map(b.operand, node.values)]
    evaluate = literals.paying_for(b, node, len(arguments), methods.evaluator(arguments))
    return _any_call(b, node, node.tag, b.known(node.tag), evaluate)


def _super_call(b: Builder, node: ast.Call, keyword: ast.Super) -> Node:
    cls, this = places.own_class(b, keyword), b.expression(keyword)
    arguments = literals.array(b, node, node.arguments)
    initialise = b.slow(node, classes.call_super)
    return lambda frame: initialise(cls(frame), this(frame), arguments(frame))


def new(b: Builder, node: ast.New) -> Node:
    b.may_call()
    callee = b.expression(node.callee)
    run, caller, source = b.run, b.caller, b.layout.source.text
    meter, owner = b.meter, b.layout.owner
    may_be_handed = rights.may_be_handed(b, node.callee)
    if _needs_array(b, node.arguments):
        evaluate, positions, count = literals.array(b, node, node.arguments), [], ANY_NUMBER
    else:
        operands = b.arguments(node.arguments)
        evaluate, count = methods.evaluator(operands), len(operands)
        positions = methods.in_frame_order(operands)

    def construct(outer: Frame) -> Value:
        cls = callee(outer)
        if type(cls) is classes.GuestClass and count <= cls.direct and cls.owner == owner:
            meter.room = room = meter.room - cls.instance_bytes
            if room < 0:
                meter.make_room(cls.instance_bytes, node)
            instance = Instance(cls.leading_fields)
            instance.cls, instance.hidden = cls, None
            if (names := cls.copied_fields) is not None:
                for position, slot, argument in positions:
                    instance[names[position]] = outer[slot] if argument is None else argument(outer)
                return instance
            constructor: Value = cls.constructor
            frame = constructor.template.copy()
            frame[0] = instance
            for position, slot, argument in positions:
                frame[position] = outer[slot] if argument is None else argument(outer)
            if cls.initialiser is not None:
                run.at(node, cls.initialiser.invoke, instance, ())
            returned = constructor.code.enter(frame, node)
            return instance if type(returned) in PRIMITIVES else returned
        args = evaluate(outer)
        caller.site = node
        try:
            if not isinstance(cls, Class):
                raise type_error(f"{logic.quote(source, node.callee)} is not a constructor")
            if may_be_handed and cls.owner not in (None, owner):
                return run.on_behalf_of(MAIN, cls.construct, run, args)
            return cls.construct(run, args)
        except Unwind as error:
            error.mark(node)
            raise

    return construct
