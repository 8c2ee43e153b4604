"""Making closures, and the start of a function: its parameters and its scope."""

from __future__ import annotations

from typing import TYPE_CHECKING

from submilli.lang.interpret import patterns, statements, variables
from submilli.lang.interpret.closures import Closure
from submilli.lang.interpret.frames import Frame, Node, Step
from submilli.lang.syntax import nodes as ast
from submilli.lang.values.meter import ARRAY_BYTES, ITEM_BYTES
from submilli.lang.values.model import UNDEFINED, Value

if TYPE_CHECKING:
    from submilli.lang.interpret.builder import Builder

_CLOSURE_BYTES = 96


def function_expression(b: Builder, node: ast.Function) -> Node:
    make = closure(b, node)
    itself = node.name and b.found.references[node.name]
    if not itself or not itself.used:
        return make
    steps = [*variables.prologue(b, [itself]), variables.initialise(b, itself, make)]
    return statements.chain(steps, variables.read(b, itself, node))


def closure(b: Builder, node: ast.Node) -> Node:
    layout = b.found.layouts[node]
    code, meter = b.module.code(layout), b.meter
    captures = [(slot, b.layout.slot_of(found)) for found, slot in layout.captures.items()]
    size = _CLOSURE_BYTES
    if captures:
        cells = sum(found.in_cell for found in layout.captures)
        size += ARRAY_BYTES + ITEM_BYTES * layout.size + (ARRAY_BYTES + ITEM_BYTES) * cells

    def make(frame: Frame) -> Value:
        meter.room -= size
        if meter.room < 0:
            meter.make_room(size, node)
        if not captures:
            return Closure(code)
        template = code.blank.copy()
        for inner, outer in captures:
            template[inner] = frame[outer]
        return Closure(code, template)

    return make


def body(b: Builder, node: ast.Function) -> Node:
    steps = variables.enter_scope(b, node)
    for slot, parameter in enumerate(node.parameters, 1):
        if parameter.default is not None or not isinstance(parameter.target, ast.Name):
            steps.append(_parameter(b, slot, parameter))
    if isinstance(node.body, ast.Block):
        steps += variables.enter_scope(b, node.body)
        return b.nested(statements.sequence, steps, b.layout.statements, UNDEFINED)
    assert node.body is not None
    return statements.chain(steps, b.expression(node.body))


def _parameter(b: Builder, slot: int, parameter: ast.Parameter) -> Step:
    target = parameter.target
    if isinstance(target, ast.Name):
        assert parameter.default is not None
        variable = b.found.references[target]
        given, default = variables.read(b, variable, target), b.expression(parameter.default)
        return variables.initialise(
            b, variable, lambda frame: default(frame) if (x := given(frame)) is UNDEFINED else x
        )
    store = patterns.with_default(b, patterns.store(b, target, declares=True), parameter.default)
    return 0, lambda frame: store(frame, frame[slot])
