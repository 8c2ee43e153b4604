"""Declaring variables, and resolving what declarations and assignments write."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from submilli.lang.interpret.resolve import declarations
from submilli.lang.interpret.resolve.scopes import Kind
from submilli.lang.syntax import nodes as ast

if TYPE_CHECKING:
    from submilli.lang.interpret.resolve.resolver import Resolver


def declare_all(r: Resolver, scope: ast.Node, statements: Sequence[ast.Stmt]) -> None:
    for statement in statements:
        if isinstance(statement, (ast.Declaration, ast.Import, ast.ExportDefault)):
            for name, kind, ready, function in declarations.lexical(statement):
                _declare_one(r, scope, statement, name, kind, ready, function)


def _declare_one(
    r: Resolver,
    scope: ast.Node,
    statement: ast.Stmt,
    name: str,
    kind: Kind,
    ready: int,
    function: ast.Function | None,
) -> None:
    if isinstance(statement, ast.EnumDeclaration):
        earlier = r.visible.get(name)
        if earlier is not None and earlier in r.found.scopes.get(scope, ()):
            r.found.references[statement] = earlier  # It adds to that enum.
            return
    # The functions and imports of a module take no room in its frame.
    slot = 0 if isinstance(scope, ast.Module) and kind in ("function", "import") else None
    variable = r.declare(scope, name, kind, ready, slot)
    if function is not None:
        variable.definition = function
        variable.capturable = scope.start + 1


def declare_vars(r: Resolver, scope: ast.Node, statements: Sequence[ast.Stmt]) -> None:
    for name in declarations.hoisted_vars(statements) if r.has_vars else ():
        known = r.visible.get(name)
        if known is None or known.home is not r.layout:
            r.declare(scope, name, "var")


def declare_pattern(
    r: Resolver, scope: ast.Node, pattern: ast.Target, kind: Kind, ready: int
) -> None:
    for name in ast.bound_names(pattern):
        r.declare(scope, name.name, kind, ready)


def assigned(r: Resolver, target: ast.Target | None, *, declares: bool) -> None:
    """Resolve what a declaration or an assignment writes."""
    target = target and ast.bare_target(target)
    if isinstance(target, (ast.ArrayPattern, ast.ObjectPattern)):
        for element in target.elements:
            if element is not None:
                r.visit(element.key)
                r.visit(element.default, name_of(element.target))
                assigned(r, element.target, declares=declares)
        assigned(r, target.rest, declares=declares)
    elif not isinstance(target, ast.Name):
        r.visit(target)
    elif declares:
        r.found.references[target] = r.visible[target.name]
    elif variable := r.refer(target, target.name):
        r.writes += 1
        variable.reassigned |= variable not in r.stepping


def variables(r: Resolver, node: ast.VariableDeclaration) -> None:
    for declarator in node.declarators:
        r.visit(declarator.value, name_of(declarator.target))
        assigned(r, declarator.target, declares=node.kind != "var")


def export_default(r: Resolver, node: ast.ExportDefault) -> None:
    r.visit(node.value, declarations.DEFAULT)
    r.found.references[node] = r.visible[declarations.DEFAULT]


def enum(r: Resolver, node: ast.EnumDeclaration) -> None:
    assigned(r, node.name, declares=True)
    mark = r.open()
    for member in node.members:
        r.visit(member.value)
        r.found.references[member] = r.declare(node, member.name, "const")
    r.close(mark)


def name_of(target: ast.Target) -> str:
    return target.name if isinstance(target, ast.Name) else ""
