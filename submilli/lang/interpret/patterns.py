"""Declarations and destructuring: storing one value into a name, a property or a pattern."""

from __future__ import annotations

from itertools import islice
from typing import TYPE_CHECKING

from submilli.lang.interpret import places, statements, variables
from submilli.lang.interpret.closures import Closure
from submilli.lang.interpret.frames import Frame, Node, Step, Store, constant
from submilli.lang.syntax import nodes as ast
from submilli.lang.values import iteration
from submilli.lang.values.errors import describe, type_error
from submilli.lang.values.members import get_property
from submilli.lang.values.model import UNDEFINED, Value, is_nullish
from submilli.lang.values.properties import own_keys, to_key
from submilli.lang.values.run import Run

if TYPE_CHECKING:
    from submilli.lang.interpret.builder import Builder


def declare(b: Builder, node: ast.VariableDeclaration) -> list[Step]:
    steps = []
    for declarator in node.declarators:
        target = declarator.target
        if declarator.value is None and node.kind == "var":
            continue
        value = constant(UNDEFINED) if declarator.value is None else b.expression(declarator.value)
        if isinstance(target, ast.Name) and node.kind != "var":
            steps.append(variables.initialise(b, b.found.references[target], value))
        else:
            steps.append(_stored(store(b, target, declares=node.kind != "var"), value))
    return steps


def _stored(put: Store, value: Node) -> Step:
    return 0, lambda frame: put(frame, value(frame))


def store(b: Builder, target: ast.Target, *, declares: bool) -> Store:
    target = ast.bare_target(target)
    if isinstance(target, ast.Name):
        if declares:
            return variables.initialiser(b, b.found.references[target])
        return variables.writer(b, target)
    if isinstance(target, ast.ArrayPattern):
        return b.nested(_array_pattern, target, declares)
    if isinstance(target, ast.ObjectPattern):
        return b.nested(_object_pattern, target, declares)
    holder, key, _, write = places.place(b, target)

    def put(frame: Frame, value: Value) -> None:
        subject = holder(frame)
        write(subject, key(frame), value)

    return put


def in_new_scope(b: Builder, scope: ast.Node, target: ast.Target, *, declares: bool) -> Store:
    """A store that first makes the cells of the variables that `scope` declares."""
    put, cells = store(b, target, declares=declares), variables.enter_scope(b, scope)
    if not cells:
        return put
    make_cells = statements.effects(cells)

    def bind(frame: Frame, value: Value) -> None:
        make_cells(frame)
        put(frame, value)

    return bind


def with_default(b: Builder, put: Store, default: ast.Expr | None) -> Store:
    if default is None:
        return put
    otherwise = b.expression(default)
    return lambda frame, value: put(frame, otherwise(frame) if value is UNDEFINED else value)


def _destination(
    b: Builder, element: ast.PatternElement, declares: bool
) -> tuple[int, Store | None]:
    """A slot, or else a store."""
    target = element.target
    if element.default is None and isinstance(target, ast.Name):
        slot = b.slot(target)
        if slot is not None and (declares or variables.writable(b, target)):
            return slot, None
    return 0, with_default(b, store(b, target, declares=declares), element.default)


def _array_pattern(b: Builder, pattern: ast.ArrayPattern, declares: bool) -> Store:
    b.may_call()
    count = len(pattern.elements)
    parts = [
        (index, *_destination(b, element, declares))
        for index, element in enumerate(pattern.elements)
        if element is not None
    ]
    rest = store(b, pattern.rest, declares=declares) if pattern.rest else None
    run, take, takes_items = b.run, b.slow(pattern, _take), b.module.unit.takes_items

    def unpack(frame: Frame, value: Value) -> None:
        items = value
        if not isinstance(value, list) or len(value) < count or rest is not None:
            items = take(value, count, rest is not None)
        for index, slot, put in parts:
            # A default or a setter may have shortened the array meanwhile.
            item = items[index] if index < len(items) else UNDEFINED
            if takes_items and type(item) is Closure:
                item = item.taken(run)
            if put is None:
                frame[slot] = item
            else:
                put(frame, item)
        if rest is not None:
            del items[:count]
            rest(frame, items)

    return unpack


def _take(run: Run, value: Value, count: int, everything: bool) -> list[Value]:
    """The first `count` items of an iterable, or all of them, as a new array."""
    try:
        if everything:
            return iteration.to_list(run, value)
        items: list[Value] = []
        items.extend(islice(iteration.iterate(run, value), count))
        return items
    finally:
        iteration.close(value)


def _object_pattern(b: Builder, pattern: ast.ObjectPattern, declares: bool) -> Store:
    parts = [
        (*_key(b, element.key), *_destination(b, element, declares)) for element in pattern.elements
    ]
    rest = store(b, pattern.rest, declares=declares) if pattern.rest else None
    run, key_text = b.run, b.slow(pattern, to_key)
    read, remainder = b.slow(pattern, get_property), b.slow(pattern, _remainder)
    refuse = b.slow(pattern, _refuse_absent)

    def unpack(frame: Frame, value: Value) -> None:
        is_plain = type(value) is dict
        if not is_plain and is_nullish(value):
            refuse(value, parts[0][0] if parts else "")
        taken = []
        for name, computed, slot, put in parts:
            if computed is not None:
                name = key_text(computed(frame))
            item = value.get(name, UNDEFINED) if is_plain else read(value, name)
            if type(item) is Closure:
                item = item.taken(run)
            if put is None:
                frame[slot] = item
            else:
                put(frame, item)
            if rest is not None:
                taken.append(name)
        if rest is not None:
            rest(frame, remainder(value, set(taken)))

    return unpack


def _key(b: Builder, key: str | ast.Expr | None) -> tuple[str, Node | None]:
    """A name, or else a node."""
    return ("", b.expression(key)) if isinstance(key, ast.Expr) else (key or "", None)


def _refuse_absent(run: Run, value: Value, name: str) -> None:
    what = f"property '{name}' of " if name else ""
    raise type_error(f"Cannot destructure {what}{describe(value)}")


def _remainder(run: Run, value: Value, taken: set[str]) -> dict[str, Value]:
    keys = own_keys(run, value)
    run.meter.new_object(len(keys))
    run.meter.spend(len(keys))
    fields = {}
    for key in keys:
        if key not in taken:
            fields[key] = get_property(run, value, key)
    return fields
