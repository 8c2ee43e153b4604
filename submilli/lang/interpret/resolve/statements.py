"""Resolving scopes, loops and jumps."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from submilli.lang.interpret.frames import Signal
from submilli.lang.interpret.resolve import bindings
from submilli.lang.interpret.resolve.scopes import NODES_PER_FUEL
from submilli.lang.syntax import nodes as ast

if TYPE_CHECKING:
    from submilli.lang.interpret.resolve.resolver import Resolver

_LOOPS = (ast.While, ast.DoWhile, ast.For, ast.ForEach)


def block(r: Resolver, scope: ast.Node, statements: Sequence[ast.Stmt]) -> None:
    mark = r.open()
    bindings.declare_all(r, scope, statements)
    r.each(statements)
    r.close(mark)


def if_statement(r: Resolver, node: ast.If) -> None:
    for branch in node.branches:
        r.visit(branch.test)
        r.visit(branch.body)
    r.visit(node.otherwise)


def rounds(r: Resolver, loop: ast.Stmt, *parts: ast.Node | None) -> None:
    outer, r.nodes = r.nodes, 0
    r.each(parts)
    r.found.weights[loop] = r.weight(loop)
    r.nodes = outer


def for_loop(r: Resolver, node: ast.For) -> None:
    mark = r.open()
    if isinstance(node.init, ast.VariableDeclaration):
        bindings.declare_all(r, node, [node.init])
    own = r.found.scopes.get(node, ())
    for variable in own:
        variable.capturable = node.body.start
    r.visit(node.init)
    # Each round has its own copy of these, so the update changes nothing that was captured.
    before, r.stepping = r.nodes, own
    r.visit(node.update)
    r.stepping = ()
    update = r.nodes - before
    rounds(r, node, node.test, node.body)
    r.found.weights[node] += update // NODES_PER_FUEL
    r.close(mark)


def for_each(r: Resolver, node: ast.ForEach) -> None:
    r.visit(node.subject)
    mark, before = r.open(), r.nodes
    if node.kind in ("const", "let"):
        bindings.declare_pattern(r, node, node.target, node.kind, node.target.end)
    bindings.assigned(r, node.target, declares=node.kind in ("const", "let"))
    target = r.nodes - before
    rounds(r, node, node.body)
    r.found.weights[node] += target // NODES_PER_FUEL
    r.close(mark)


def switch(r: Resolver, node: ast.Switch) -> None:
    r.visit(node.subject)
    mark = r.open()
    own = r.found.scopes.setdefault(node, [])
    for case in node.cases:
        declared = len(own)
        bindings.declare_all(r, node, case.body)
        for variable in own[declared:]:
            variable.ready_until = case.end  # A later case may be entered without it.
    for case in node.cases:
        r.visit(case.test)
        r.each(case.body)
    r.close(mark)


def try_statement(r: Resolver, node: ast.Try) -> None:
    r.visit(node.body)
    for clause in node.catches:
        if isinstance(clause.type, ast.TypeReference):
            r.refer(clause.type, clause.type.name.partition(".")[0])
        mark = r.open()
        if clause.target is not None:
            bindings.declare_pattern(r, clause, clause.target, "let", clause.target.end)
            bindings.assigned(r, clause.target, declares=True)
        r.visit(clause.body)
        r.close(mark)
    r.visit(node.finalizer)


def return_statement(r: Resolver, node: ast.Return) -> None:
    r.visit(node.value)
    r.found.jumping.update(r.path)


def jump(r: Resolver, node: ast.Break | ast.Continue) -> None:
    path = r.path
    position = next(i for i in reversed(range(len(path))) if _is_target(path[i], node))
    listeners = r.found.breaks
    if isinstance(node, ast.Continue):
        listeners = r.found.continues
        while isinstance(path[position], ast.Labeled):
            position += 1
    r.found.signals[node] = listeners.setdefault(path[position], Signal())
    r.found.jumping.update(path[position + 1 :])


def _is_target(statement: ast.Stmt, jump: ast.Break | ast.Continue) -> bool:
    if jump.label is not None:
        return isinstance(statement, ast.Labeled) and statement.label == jump.label
    return isinstance(statement, _LOOPS) or (
        isinstance(statement, ast.Switch) and isinstance(jump, ast.Break)
    )
