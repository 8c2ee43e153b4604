"""`if`, `switch` and `try`."""

from __future__ import annotations

from collections.abc import Hashable
from typing import TYPE_CHECKING

from submilli.lang.check import advice, messages
from submilli.lang.check.code import conditions, operations, patterns, statements
from submilli.lang.check.code import flow as flows
from submilli.lang.check.code.body import Jumps
from submilli.lang.check.code.flow import Flow
from submilli.lang.check.declarations import annotations as written
from submilli.lang.check.declarations import binding
from submilli.lang.check.scopes import Path, Scope
from submilli.lang.check.typesystem import flags as F
from submilli.lang.check.typesystem import members, narrowing
from submilli.lang.check.typesystem.model import ERROR, NEVER, UNKNOWN, Type
from submilli.lang.syntax import nodes as ast

if TYPE_CHECKING:
    from submilli.lang.check.code.checker import Checker


def if_statement(c: Checker, node: ast.If) -> None:
    ends = []
    for branch in node.branches:
        c.flow, no = conditions.test(c, branch.test)
        c.statement(branch.body)
        ends.append(c.flow)
        c.flow = no
    if node.otherwise is not None:
        c.statement(node.otherwise)
    c.flow = flows.join([*ends, c.flow])


def switch(c: Checker, node: ast.Switch) -> None:
    subject = c.expression(node.subject)
    outer = statements.enter_block(c, [each for case in node.cases for each in case.body])
    entries, unmatched = _entries(c, node, subject)
    jumps = Jumps((), "switch")
    c.body.jumps.append(jumps)
    c.flow = flows.UNREACHABLE
    for case in node.cases:
        c.flow = flows.join((c.flow, entries.get(case, unmatched)))
        for each in case.body:
            c.statement(each)
    c.body.jumps.pop()
    ends = [c.flow, *jumps.breaks]
    c.flow = flows.join(ends if len(entries) < len(node.cases) else [*ends, unmatched])
    statements.leave_block(c, outer)


def _entries(c: Checker, node: ast.Switch, subject: Type) -> tuple[dict[ast.Case, Flow], Flow]:
    """The flow into each `case`, and the flow when none matches."""
    entries: dict[ast.Case, Flow] = {}
    tests_truth = isinstance(node.subject, ast.Literal) and node.subject.value is True
    tested: list[Type] = []
    for case in node.cases:
        if case.test is None:
            continue
        if tests_truth:
            entries[case], c.flow = conditions.test(c, case.test)
            continue
        found = c.expression(case.test)
        if not operations.can_be_equal(subject, found):
            error = c.report(messages.NEVER_EQUAL, case.test, subject, found)
            advice.explain_literal(error, found, subject)
        entries[case] = conditions.by_equality(c, c.flow, node.subject, found, True, True)
        c.flow = conditions.by_equality(c, c.flow, node.subject, found, False, True)
        tested.append(found)

    def unmatched(type: Type) -> Type:
        for each in tested:
            type = narrowing.by_equality(type, each, False, True)
        return type

    # An option with several tags is ruled out only by all of its cases together.
    c.flow = conditions.apply(c, c.flow, node.subject, unmatched)
    left = unmatched(subject)
    if isinstance(node.subject, ast.Unary) and (path := flows.path_of(c, node.subject.operand)):
        left = flows.type_at(c.flow, path) or left
    has_default = len(entries) < len(node.cases)
    return entries, flows.killed(c.flow) if left is NEVER and not has_default else c.flow


def try_statement(c: Checker, node: ast.Try) -> None:
    body = c.body
    outer_trail, trail = body.trail, [c.flow]
    body.trail = trail
    c.statement(node.body)
    ends = [c.flow]
    thrown = flows.join(trail)
    caught: list[Type] = []
    for clause in node.catches:
        c.flow = thrown
        _catch(c, clause, caught)
        ends.append(c.flow)
    body.trail = outer_trail
    if outer_trail is not None:
        outer_trail += trail
    c.flow = flows.join(ends)
    if node.finalizer is not None:
        _finally(c, node.finalizer, flows.join([*trail, *ends]))


def _finally(c: Checker, node: ast.Block, any_way: Flow) -> None:
    """It is checked for every way into it, but only the normal one goes on after it."""
    normal, c.flow = c.flow, any_way
    c.statement(node)
    after = c.flow
    if not flows.is_dead(after):
        changed = {path for path in any_way | after if _held(any_way, path) != _held(after, path)}
        c.flow = {path: type for path, type in normal.items() if path not in changed}
        c.flow.update((path, type) for path, type in after.items() if path in changed)


def _held(flow: Flow, path: Path) -> Hashable:
    type = flow.get(path) or flows.type_at(flow, path)
    return type and type.key


def _catch(c: Checker, clause: ast.Catch, caught: list[Type]) -> None:
    type = UNKNOWN if clause.type is None else written.resolve(clause.type, c.scope)
    if clause.type is not None and not type.flags & F.TOP:
        name = getattr(clause.type, "name", "")
        if "." not in name and not (
            (value := c.scope.value(name)) and members.is_callable(value.type)
        ):
            c.report(messages.CATCH_NOT_CLASS, clause.type, type)
            type = ERROR
    if any(each.flags & F.TOP or members.derives_from(type, each) for each in caught):
        c.report_at(messages.CATCH_COVERED, clause.start, clause.body.start)
    if type is not ERROR:
        caught.append(type)
    outer, c.scope = c.scope, Scope(c.scope)
    if clause.target is not None:
        for bound in ast.bound_names(clause.target):
            binding.declare_variable(bound, "catch", ERROR, c.scope)
        is_unpacked = type is UNKNOWN and not isinstance(clause.target, ast.Name)
        held = c.work.globals.interface("Error") if is_unpacked else type
        patterns.bind(c, clause.target, held, patterns.declaring(c, "catch"))
    c.statement(clause.body)
    statements.leave_block(c, outer)
