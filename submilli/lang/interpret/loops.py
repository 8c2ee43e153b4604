"""Loops. Each round pays fuel for the size of the body."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterable, Iterator
from typing import TYPE_CHECKING, NamedTuple

from submilli.lang.interpret import patterns, rights, statements, variables
from submilli.lang.interpret.frames import NEXT, UNSET, Frame, Node, Signal, Step, Store
from submilli.lang.syntax import nodes as ast
from submilli.lang.unwind import Unwind
from submilli.lang.values import iteration
from submilli.lang.values.model import Value, is_nullish
from submilli.lang.values.operators import BINARY, ORDERS
from submilli.lang.values.properties import has_own, own_keys
from submilli.lang.values.run import Run

if TYPE_CHECKING:
    from submilli.lang.interpret.builder import Builder

Loop = ast.While | ast.DoWhile | ast.For | ast.ForEach


class _Round(NamedTuple):
    body: Node
    jumps: bool
    """If not, the body's value means nothing, and holding on to it would pin a growing string."""
    again: Signal
    leave: Signal
    weight: int


def _round(b: Builder, loop: Loop) -> _Round:
    found = b.found
    body = statements.branch(b, loop.body, loop.body, NEXT)
    again, leave = found.continues.get(loop, UNSET), found.breaks.get(loop, UNSET)
    return _Round(body, loop.body in found.jumping, again, leave, found.weights[loop])


def while_loop(b: Builder, node: ast.While, ending: Value) -> Node:
    test = b.condition(node.test)
    return _loop(b, node, test, test, None, ending)


def do_while(b: Builder, node: ast.DoWhile, ending: Value) -> Node:
    return _loop(b, node, None, b.condition(node.test), None, ending)


def _loop(
    b: Builder, loop: Loop, entry: Node | None, test: Node | None, step: Node | None, ending: Value
) -> Node:
    body, jumps, again, leave, weight = _round(b, loop)
    meter = b.meter

    def run(frame: Frame) -> Value:
        if entry is not None and not entry(frame):
            return ending
        while True:
            meter.fuel = fuel = meter.fuel - weight
            if fuel < 0:
                meter.refill(loop)
            if not jumps:
                body(frame)
            elif (result := body(frame)) is not NEXT and result is not again:
                return ending if result is leave else result
            if step is not None:
                step(frame)
            if test is not None and not test(frame):
                return ending

    return run


def for_loop(b: Builder, node: ast.For, ending: Value) -> Node:
    steps = variables.enter_scope(b, node)
    if isinstance(node.init, ast.Stmt):
        steps += statements.steps_of(b, node.init)
    elif node.init is not None:
        steps.append(b.effect(node.init))
    counted = _counted(b, node, ending)
    if counted is not None:
        return statements.chain(steps, counted)
    # Closures keep the cells of the round that made them.
    renew = [_copy_cell(found.slot) for found in b.found.scopes.get(node, ()) if found.in_cell]
    between = renew if node.update is None else [*renew, b.effect(node.update)]
    step = statements.effects(between) if between else None
    test = b.condition(node.test) if node.test else None
    return statements.chain(steps + renew, _loop(b, node, test, test, step, ending))


def _copy_cell(slot: int) -> Step:
    return slot, lambda frame: frame[slot].copy()


def _counted(b: Builder, node: ast.For, ending: Value) -> Node | None:
    """`for (let i = ...; i < limit; i += k)`, where only the update changes `i`."""
    test, found = node.test, b.found
    if not isinstance(test, ast.Binary) or test.operator not in ORDERS:
        return None
    counter, stride = _stride(b, node.update)
    variable = found.references.get(test.left)
    if (
        counter is None
        or variable is None
        or variable is not found.references.get(counter)
        or variable not in found.scopes.get(node, ())
        or variable.kind != "let"
        or variable.reassigned
        or b.slot(test.left) is None
    ):
        return None
    assert node.update is not None
    slot, update = variable.slot, statements.effects([b.effect(node.update)])
    limit_slot, limit_node = b.operand(test.right)
    is_steady = test.operator[0] == "<" and _is_steady(b, node, test.right)
    holds, compare = ORDERS[test.operator], b.slow(test, BINARY[test.operator])
    body, jumps, again, leave, weight = _round(b, node)
    meter = b.meter

    def count(frame: Frame) -> Value:
        i = frame[slot]
        while True:
            limit = frame[limit_slot] if limit_node is None else limit_node(frame)
            are_numbers = type(i) is float and type(limit) is float
            if not (holds(i, limit) if are_numbers else compare(i, limit)):
                return ending
            # Rounds up to `bound` need no other test. If the limit can move, that is this one.
            bound = limit if are_numbers and is_steady else -math.inf
            while True:
                meter.fuel = fuel = meter.fuel - weight
                if fuel < 0:
                    meter.refill(node)
                if not jumps:
                    body(frame)
                elif (result := body(frame)) is not NEXT and result is not again:
                    return ending if result is leave else result
                if not are_numbers:
                    update(frame)
                    i = frame[slot]
                    break
                frame[slot] = i = i + stride
                if not i < bound:
                    break

    return count


def _is_steady(b: Builder, loop: ast.For, node: ast.Expr) -> bool:
    """Whether it has the same value in every round."""
    variable = b.found.references.get(node)
    if variable is not None and b.slot(node) is not None:
        return not variable.reassigned and variable not in b.found.scopes[loop]
    return b.known(node) is not UNSET


def _stride(b: Builder, update: ast.Expr | None) -> tuple[ast.Name | None, float]:
    if isinstance(update, ast.Update) and isinstance(update.target, ast.Name):
        return update.target, 1.0 if update.operator == "++" else -1.0
    if isinstance(update, ast.Assign) and isinstance(update.target, ast.Name):
        amount = b.known(update.value)
        if type(amount) is float and update.operator in ("+=", "-="):
            return update.target, amount if update.operator == "+=" else -amount
    return None, 0.0


def for_each(b: Builder, node: ast.ForEach, ending: Value) -> Node:
    b.may_call()
    subject = b.expression(node.subject)
    slot, store = _binding(b, node)
    body, jumps, again, leave, weight = _round(b, node)
    walk: Callable[[Run, Value], Iterable[Value]] = (
        iteration.iterate if node.operator == "of" else _live_keys
    )
    run, meter, by_item = b.run, b.meter, node.operator == "of"

    def each(frame: Frame) -> Value:
        source = subject(frame)
        try:
            items = source if by_item and type(source) is list else walk(run, source)
            for item in items:
                meter.fuel = fuel = meter.fuel - weight
                if fuel < 0:
                    meter.refill(node)
                if store is None:
                    frame[slot] = item
                else:
                    store(frame, item)
                if not jumps:
                    body(frame)
                elif (result := body(frame)) is not NEXT and result is not again:
                    return ending if result is leave else result
        except Unwind as error:
            error.mark(node.subject)
            raise
        finally:
            if type(source) is not list:
                iteration.close(source)
        return ending

    return each


def _binding(b: Builder, node: ast.ForEach) -> tuple[int, Store | None]:
    declares = node.kind in ("const", "let")
    takes = b.module.unit.takes_items
    if declares and not takes and (slot := b.slot(node.target)) is not None:
        return slot, None
    store = patterns.in_new_scope(b, node, node.target, declares=declares)
    return 0, rights.item_store(b, store) if takes else store


def _live_keys(run: Run, value: Value) -> Iterator[str]:
    keys = [] if is_nullish(value) else own_keys(run, value)
    for key in keys:
        if has_own(value, key):
            yield key
