"""Blocks, and the statements that need no module of their own."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from submilli.lang.check.code import expandos, mismatches
from submilli.lang.check.code import flow as flows
from submilli.lang.check.declarations import binding, signatures
from submilli.lang.check.scopes import Scope, Symbol
from submilli.lang.check.typesystem import construct, widening
from submilli.lang.check.typesystem.model import ERROR, NEVER, NUMBER, STRING
from submilli.lang.syntax import nodes as ast

if TYPE_CHECKING:
    from submilli.lang.check.code.checker import Checker

_SMALL_FLOW = 32


def function_body(c: Checker, body: Sequence[ast.Stmt]) -> None:
    """The statements of a function or module, in its own scope."""
    binding.hoist(body, c.scope)
    expandos.extend_functions(c, body)
    if c.has_var:
        _hoist_vars(c, body)
    crowded = _SMALL_FLOW
    for each in body:
        if len(c.flow) > crowded:
            c.flow = flows.still_needed(c, c.flow, each.start)
            crowded = _SMALL_FLOW + 2 * len(c.flow)
        c.statement(each)


def _hoist_vars(c: Checker, body: Sequence[ast.Stmt]) -> None:
    for node in sorted(_nested(body), key=lambda each: each.start):
        if isinstance(node, ast.VariableDeclaration) and node.kind == "var":
            binding.declare_variables(node, c.scope)
        elif isinstance(node, ast.ForEach) and node.kind == "var":
            for name in ast.bound_names(node.target):
                binding.declare_variable(name, "var", ERROR, c.scope)


def _nested(body: Sequence[ast.Stmt]) -> Iterator[ast.Node]:
    pending: list[ast.Node] = list(body)
    for node in pending:
        yield node
        if not isinstance(node, (ast.Declaration, ast.Expr)):
            pending += ast.children(node)


def enter_block(c: Checker, body: Sequence[ast.Stmt]) -> Scope:
    """Open a scope, if the statements declare anything. Gives the one to go back to."""
    outer = c.scope
    for each in body:
        if isinstance(each, ast.Declaration):
            c.scope = Scope(outer)
            binding.hoist(body, c.scope)
            expandos.extend_functions(c, body)
            break
    return outer


def leave_block(c: Checker, outer: Scope) -> None:
    if c.scope is not outer and c.flow:
        c.flow = flows.without(c.flow, c.scope.values.values())
    c.scope = outer


def block(c: Checker, node: ast.Block) -> None:
    outer = enter_block(c, node.body)
    for each in node.body:
        c.statement(each)
    leave_block(c, outer)


def expression(c: Checker, node: ast.ExpressionStatement) -> None:
    if c.expression(node.value) is NEVER and type(node.value) is ast.Call:
        c.flow = flows.killed(c.flow)


def throw(c: Checker, node: ast.Throw) -> None:
    c.expression(node.value)
    c.flow = flows.UNREACHABLE


def function(c: Checker, node: ast.FunctionDeclaration) -> None:
    if node.function.body is None:
        signatures.signature_of(node.function, c.scope)
    else:
        c.body.log.append(c.definition(node.function, c.scope))


def enum(c: Checker, node: ast.EnumDeclaration) -> None:
    outer = c.scope
    outer.values[node.name.name].ready = True
    c.scope = Scope(outer)
    for member in node.members:
        if member.value is not None:
            found = c.expression(member.value)
            mismatches.require(c, member.value, found, construct.union((NUMBER, STRING)))
        c.scope.values[member.name] = Symbol(member.name, "const", ERROR)
    c.scope = outer


def export_default(c: Checker, node: ast.ExportDefault) -> None:
    name = node.value.name if isinstance(node.value, ast.Name) else ""
    if c.scope.value(name) or not c.scope.type(name):
        found = widening.widen(c.expression(node.value))
        c.scope.values["default"] = Symbol("default", "const", found)


def declared_already(c: Checker, node: ast.Stmt) -> None:
    pass
