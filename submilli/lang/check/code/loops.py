"""Loops, labels and jumps.

A loop is checked with what is known on entry. If coming round again brings less, that pass is
taken back and the loop is checked once more, until what is assumed at its head holds.
"""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

from submilli.lang.check import messages
from submilli.lang.check.code import assignments, conditions, literals, patterns, statements
from submilli.lang.check.code import flow as flows
from submilli.lang.check.code.body import Jumps
from submilli.lang.check.code.flow import Flow
from submilli.lang.check.declarations import binding
from submilli.lang.check.scopes import Path, Scope
from submilli.lang.check.typesystem import construct, members, narrowing, operators, widening
from submilli.lang.check.typesystem import flags as F
from submilli.lang.check.typesystem.model import ERROR, NUMERIC_KEY, STRING, Type
from submilli.lang.syntax import nodes as ast

if TYPE_CHECKING:
    from submilli.lang.check.code.checker import Checker

_MAX_PASSES = 5
_LOOPS = (ast.While, ast.DoWhile, ast.For, ast.ForEach, ast.Labeled)


def _settle(c: Checker, node: ast.Stmt, one_pass: Callable[[Jumps], Flow]) -> None:
    """`one_pass` leaves the flow that comes round again, and gives the one that ends the loop."""
    body = c.body
    labels, body.labels = body.labels, []
    if widened := c.widened.get(node):  # Or each pass of an outer loop would double these passes.
        c.flow = {
            path: path[0].type if _name_of(path, type) in widened else type
            for path, type in c.flow.items()
        }
    head, passes = c.flow, 0
    findings, returns = len(body.log), len(body.returns)
    while True:
        jumps = Jumps(labels, "loop")
        body.jumps.append(jumps)
        done = one_pass(jumps)
        body.jumps.pop()
        wider = head if flows.is_dead(head) else flows.join((head, c.flow))
        if wider is head:
            break
        passes += 1
        if passes >= _MAX_PASSES:  # A type that grows each time round, as in `x = [x]`.
            wider = {path: type for path, type in wider.items() if head[path] is type}
        c.widened.setdefault(node, set()).update(
            name
            for path, type in head.items()
            if wider.get(path, path[0].known) is path[0].known is not type
            if (name := _name_of(path, type))
        )
        del body.log[findings:], body.returns[returns:]
        c.flow = head = wider
    c.flow = flows.join([*jumps.breaks, done])


def _name_of(path: Path, type: Type) -> str | None:
    return path[0].name if len(path) == 1 and not type.flags & F.UNASSIGNED else None


def _round(c: Checker, body: ast.Stmt, jumps: Jumps) -> None:
    c.statement(body)
    if jumps.continues:
        c.flow = flows.join([c.flow, *jumps.continues])


def while_loop(c: Checker, node: ast.While) -> None:
    def one_pass(jumps: Jumps) -> Flow:
        c.flow, done = conditions.test(c, node.test)
        _round(c, node.body, jumps)
        return done

    _settle(c, node, one_pass)


def do_while(c: Checker, node: ast.DoWhile) -> None:
    def one_pass(jumps: Jumps) -> Flow:
        _round(c, node.body, jumps)
        c.flow, done = conditions.test(c, node.test)
        return done

    _settle(c, node, one_pass)


def for_loop(c: Checker, node: ast.For) -> None:
    def one_pass(jumps: Jumps) -> Flow:
        done = flows.UNREACHABLE
        if node.test is not None:
            c.flow, done = conditions.test(c, node.test)
        _round(c, node.body, jumps)
        if node.update is not None:
            c.expression(node.update)
        return done

    outer = c.scope
    if isinstance(node.init, ast.VariableDeclaration):
        statements.enter_block(c, [node.init])
        c.statement(node.init)
    elif node.init is not None:
        c.expression(node.init)
    _settle(c, node, one_pass)
    statements.leave_block(c, outer)


def for_each(c: Checker, node: ast.ForEach) -> None:
    def one_pass(jumps: Jumps) -> Flow:
        done, outer, kind = c.flow, c.scope, node.kind
        if node.operator == "in":
            c.flow = conditions.by_absence(c, c.flow, node.subject, False)
        if kind is None:
            patterns.bind(c, node.target, item, lambda to, t, _: assignments.assign_to(c, to, t))
        else:
            if kind != "var":
                c.scope = Scope(outer)
                for name in ast.bound_names(node.target):
                    binding.declare_variable(name, kind, ERROR, c.scope)
            patterns.bind(c, node.target, item, patterns.declaring(c, kind))
        _round(c, node.body, jumps)
        statements.leave_block(c, outer)
        return done

    subject = c.expression(node.subject)
    if node.operator == "of":
        item = widening.widen(literals.iterated(c, node.subject, subject))
    else:
        item = _key_type(c, node, subject)
    _settle(c, node, one_pass)


def _key_type(c: Checker, node: ast.ForEach, subject: Type) -> Type:
    subject = narrowing.present(subject)
    known = members.constraint_of(subject)
    if known.flags & F.SCALAR:
        c.report(messages.IN_PRIMITIVE, node.subject, subject)
    if subject.flags & F.GENERIC:
        return construct.intersection((operators.keyof(subject), STRING))
    own = members.members_of(known)
    return NUMERIC_KEY if own.indexes and not members.index_for(own, STRING) else STRING


def labeled(c: Checker, node: ast.Labeled) -> None:
    body = c.body
    if isinstance(node.body, _LOOPS):
        body.labels = [*body.labels, node.label]
        c.statement(node.body)
        return
    jumps = Jumps([*body.labels, node.label], "block")
    body.labels = []
    body.jumps.append(jumps)
    c.statement(node.body)
    body.jumps.pop()
    c.flow = flows.join([c.flow, *jumps.breaks])


def jump(c: Checker, node: ast.Break | ast.Continue) -> None:
    is_break = isinstance(node, ast.Break)
    kinds = ("loop", "switch") if is_break else ("loop",)
    for jumps in reversed(c.body.jumps):
        if node.label in jumps.labels if node.label else jumps.kind in kinds:
            (jumps.breaks if is_break else jumps.continues).append(c.flow)
            break
    c.flow = flows.UNREACHABLE
