"""Sequences and branches. A jump is a value that statements hand outward, never an exception.

Each builder is told the `ending` to give when its statement runs to its end: `NEXT` where more
follows, and the function's own result where nothing does. So `return x` at the end is just `x`.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from submilli.lang.interpret import comparisons, definitions, patterns, variables
from submilli.lang.interpret.frames import NEXT, UNSET, Frame, Node, Step, constant
from submilli.lang.interpret.resolve import declarations
from submilli.lang.syntax import nodes as ast
from submilli.lang.values.keyed import SHORT_KEY
from submilli.lang.values.model import UNDEFINED, Value
from submilli.lang.values.operators import strict_equals

if TYPE_CHECKING:
    from submilli.lang.interpret.builder import Builder

_MOST_NESTED_EXITS = 6
_MOST_NESTED_BRANCHES = 2
_LEAVES = (ast.Return, ast.Throw, ast.Break, ast.Continue)


def chain(steps: Sequence[Step], last: Node | None, ending: Value = None) -> Node:
    """Take the steps, then give the value of `last`, or else `ending`."""
    if not steps:
        return last or constant(ending)
    if len(steps) > 2:

        def take_all(frame: Frame) -> Value:
            for slot, step in steps:
                if slot:
                    frame[slot] = step(frame)
                else:
                    step(frame)
            return ending if last is None else last(frame)

        return take_all
    first_slot, first = steps[0]
    second_slot, second = steps[1] if len(steps) == 2 else (0, None)

    def take_two(frame: Frame) -> Value:
        if first_slot:
            frame[first_slot] = first(frame)
        else:
            first(frame)
        if second is not None:
            if second_slot:
                frame[second_slot] = second(frame)
            else:
                second(frame)
        return ending if last is None else last(frame)

    return take_two


def effects(steps: Sequence[Step]) -> Node:
    """Take the steps, for a parent that ignores the value."""
    return steps[0][1] if len(steps) == 1 and not steps[0][0] else chain(steps, None)


def steps_of(b: Builder, node: ast.Stmt) -> list[Step]:
    """A statement that cannot jump."""
    if isinstance(node, ast.ExpressionStatement):
        return [b.effect(node.value)]
    if declarations.is_erased(node):
        return []
    if isinstance(node, ast.VariableDeclaration):
        return patterns.declare(b, node)
    if isinstance(node, (ast.ClassDeclaration, ast.EnumDeclaration, ast.ExportDefault)):
        return definitions.declare(b, node)
    return [(0, b.statement(node, None))]


def body(b: Builder, node: ast.Stmt, ending: Value) -> Node:
    """A statement that gives `ending` even if it cannot jump."""
    if isinstance(node, ast.Block):
        return b.nested(sequence, variables.enter_scope(b, node), node.body, ending)
    return b.nested(sequence, [], [node], ending)


def branch(b: Builder, node: ast.Stmt, parent: ast.Stmt, ending: Value) -> Node:
    """A part of `parent`, whose value matters only if `parent` can jump."""
    return body(b, node, ending) if parent in b.found.jumping else effects(steps_of(b, node))


def block(b: Builder, node: ast.Block, ending: Value) -> Node:
    steps = variables.enter_scope(b, node)
    if node in b.found.jumping:
        return sequence(b, steps, node.body, ending)
    for statement in declarations.in_running_order(node.body):
        steps += steps_of(b, statement)
    return effects(steps)


def sequence(b: Builder, steps: list[Step], nodes: Sequence[ast.Stmt], ending: Value) -> Node:
    jumping, nodes = b.found.jumping, declarations.in_running_order(nodes)
    for position, node in enumerate(nodes):
        if node in jumping:
            return chain(steps, _from_exit(b, node, nodes[position + 1 :], ending))
        steps += steps_of(b, node)
    return chain(steps, None, ending)


def _from_exit(b: Builder, node: ast.Stmt, rest: Sequence[ast.Stmt], ending: Value) -> Node:
    """A statement that can jump, and all that follows it."""
    if not rest or isinstance(node, _LEAVES):
        return b.statement(node, ending)
    jumping = b.found.jumping
    if sum(later in jumping for later in rest) > _MOST_NESTED_EXITS:
        return _in_turn([body(b, item, NEXT) for item in (node, *rest)], ending)
    if (
        isinstance(node, ast.If)
        and node.otherwise is None
        and all(_always_leaves(found.body) for found in node.branches)
    ):
        return b.nested(_branches, node, b.nested(sequence, [], rest, ending), ending)
    first, others = b.statement(node, NEXT), b.nested(sequence, [], rest, ending)
    return lambda frame: others(frame) if (result := first(frame)) is NEXT else result


def _in_turn(nodes: Sequence[Node], ending: Value) -> Node:
    def run(frame: Frame) -> Value:
        for node in nodes:
            if (result := node(frame)) is not NEXT:
                return result
        return ending

    return run


def _always_leaves(node: ast.Stmt) -> bool:
    if isinstance(node, ast.Block) and node.body:
        node = node.body[-1]
    return isinstance(node, _LEAVES)


def if_statement(b: Builder, node: ast.If, ending: Value) -> Node:
    otherwise = branch(b, node.otherwise, node, ending) if node.otherwise else None
    return _branches(b, node, otherwise, ending)


def _branches(b: Builder, node: ast.If, otherwise: Node | None, ending: Value) -> Node:
    bodies = [branch(b, found.body, node, ending) for found in node.branches]
    if len(bodies) <= _MOST_NESTED_BRANCHES:
        for found, then in zip(node.branches[:0:-1], bodies[:0:-1], strict=True):
            otherwise = comparisons.choice(b, found.test, then, otherwise, ending)
        return comparisons.choice(b, node.branches[0].test, bodies[0], otherwise, ending)
    branches = list(zip([b.condition(found.test) for found in node.branches], bodies, strict=True))

    def choose(frame: Frame) -> Value:
        for test, then in branches:
            if test(frame):
                return then(frame)
        return ending if otherwise is None else otherwise(frame)

    return choose


def return_statement(b: Builder, node: ast.Return, ending: Value) -> Node:
    return constant(UNDEFINED) if node.value is None else b.expression(node.value)


def jump(b: Builder, node: ast.Break | ast.Continue, ending: Value) -> Node:
    return constant(b.found.signals[node])


def labeled(b: Builder, node: ast.Labeled, ending: Value) -> Node:
    inner, leave = body(b, node.body, ending), b.found.breaks.get(node, UNSET)
    return lambda frame: ending if (result := inner(frame)) is leave else result


def switch(b: Builder, node: ast.Switch, ending: Value) -> Node:
    subject = b.expression(node.subject)
    enter = variables.enter_scope(b, node)
    prologue = effects(enter) if enter else None
    bodies = [b.nested(sequence, [], case.body, NEXT) for case in node.cases]
    count, leave = len(bodies), b.found.breaks.get(node, UNSET)
    default = next((index for index, case in enumerate(node.cases) if case.test is None), count)
    tests = [(index, case.test) for index, case in enumerate(node.cases) if case.test is not None]
    table = _jump_table(b, tests)
    candidates = [(index, b.expression(test)) for index, test in tests] if table is None else []
    run = b.run

    def dispatch(frame: Frame) -> Value:
        value = subject(frame)
        if prologue is not None:
            prologue(frame)
        position = default
        if table is None:
            for index, test in candidates:
                if strict_equals(run, value, test(frame)):
                    position = index
                    break
        elif type(value) is float or (type(value) is str and len(value) <= SHORT_KEY):
            position = table.get(value, default)
        while position < count:
            if (result := bodies[position](frame)) is not NEXT:
                return ending if result is leave else result
            position += 1
        return ending

    return dispatch


def _jump_table(b: Builder, tests: Sequence[tuple[int, ast.Expr]]) -> dict[Value, int] | None:
    table: dict[Value, int] = {}
    for index, test in tests:
        key = b.known(test)
        if not (key == key if type(key) is float else type(key) is str and len(key) <= SHORT_KEY):
            return None
        table.setdefault(key, index)
    return table
