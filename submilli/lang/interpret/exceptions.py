"""`throw` and `try`. Only `Thrown` is caught here, so a limit skips `catch` and `finally`.

Handlers run outside Python's `except`, which would keep the whole traceback alive meanwhile.
"""

from __future__ import annotations

from typing import TYPE_CHECKING

from submilli.lang.interpret import patterns, statements, variables
from submilli.lang.interpret.frames import NEXT, Frame, Node, Store
from submilli.lang.syntax import nodes as ast
from submilli.lang.unwind import MAX_FRAMES, Trace
from submilli.lang.values.classes import Class
from submilli.lang.values.errors import MAX_MESSAGE, ErrorInstance, Thrown
from submilli.lang.values.members import get_property
from submilli.lang.values.meter import OBJECT_BYTES
from submilli.lang.values.model import Value
from submilli.lang.values.operators import instance_of

if TYPE_CHECKING:
    from submilli.lang.interpret.builder import Builder

_CATCH_FUEL = 8
_TRACE_ENTRY_BYTES = 168


def throw(b: Builder, node: ast.Throw, ending: Value) -> Node:
    value, layout = b.expression(node.value), b.layout

    def run(frame: Frame) -> Value:
        error = value(frame)
        if not isinstance(error, ErrorInstance) or not error.trace:
            raise Thrown(error, [], node)
        # Thrown again, it still points to where it first went wrong.
        *inner, (catcher, site) = error.trace
        if catcher is layout:
            raise Thrown(error, inner, site)
        raise Thrown(error, error.trace.copy(), node)

    return run


def try_statement(b: Builder, node: ast.Try, ending: Value) -> Node:
    attempt = statements.body(b, node.body, ending)
    if node.catches:
        attempt = b.nested(_catching, node, attempt, ending)
    if node.finalizer is None:
        return attempt
    finalizer = statements.body(b, node.finalizer, NEXT)

    def run(frame: Frame) -> Value:
        try:
            result = attempt(frame)
        except Thrown as thrown:
            value, trace, site = thrown.value, thrown.trace, thrown.site
        else:
            return result if (jump := finalizer(frame)) is NEXT else jump
        if (jump := finalizer(frame)) is NEXT:
            raise Thrown(value, trace, site)
        return jump

    return run


def _catching(b: Builder, node: ast.Try, attempt: Node, ending: Value) -> Node:
    clauses = [
        (_caught_class(b, clause), _binding(b, clause), statements.body(b, clause.body, ending))
        for clause in node.catches
    ]
    run, meter, layout = b.run, b.meter, b.layout

    def catch(frame: Frame) -> Value:
        try:
            return attempt(frame)
        except Thrown as thrown:
            value, trace, site = thrown.value, thrown.trace, thrown.site
        meter.spend(_CATCH_FUEL)
        for wanted, bind, handler in clauses:
            if (
                wanted
                and isinstance(cls := wanted(frame), Class)
                and not instance_of(run, value, cls)
            ):
                continue
            if isinstance(value, ErrorInstance):
                meter.allocate(_error_bytes(value, trace))
                value.trace = [*trace[: MAX_FRAMES + 1], (layout, site)]
            if bind is not None:
                bind(frame, value)
            return handler(frame)
        raise Thrown(value, trace, site)

    return catch


def _error_bytes(error: ErrorInstance, trace: Trace) -> int:
    """The runtime's own errors are paid for here, where a program first gets hold of them."""
    length = min(len(error.message), MAX_MESSAGE) if type(error.message) is str else 0
    return 2 * OBJECT_BYTES + 2 * length + _TRACE_ENTRY_BYTES * (len(trace) + 1)


def _caught_class(b: Builder, clause: ast.Catch) -> Node | None:
    """The class of `catch (e: SomeError)`."""
    annotation = clause.type
    if not isinstance(annotation, ast.TypeReference):
        return None
    first, *others = annotation.name.split(".")
    if annotation not in b.found.references and not isinstance(
        b.known_name(annotation, first), Class
    ):
        return None
    holder, read = variables.named(b, annotation, first), b.slow(annotation, get_property)

    def find(frame: Frame) -> Value:
        value = holder(frame)
        for name in others:
            value = read(value, name)
        return value

    return find


def _binding(b: Builder, clause: ast.Catch) -> Store | None:
    target = clause.target
    return patterns.in_new_scope(b, clause, target, declares=True) if target else None
