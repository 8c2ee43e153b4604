"""Resolving functions and classes, each part of which has a frame of its own."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING

from submilli.lang.interpret.resolve import bindings, declarations, statements
from submilli.lang.interpret.resolve.scopes import NEVER, Layout
from submilli.lang.syntax import nodes as ast

if TYPE_CHECKING:
    from submilli.lang.interpret.resolve.resolver import Resolver

_CLASS = "%class"


def _enter(r: Resolver, node: ast.Node, name: str) -> Callable[[], None]:
    """Start a frame of its own for `node`. Gives the function that ends it."""
    outer, mark = r.layout, r.open()
    saved = r.path, r.stepping, r.nodes
    r.layout = r.found.layouts[node] = Layout(node, name, outer, outer.source, outer.owner)
    r.path, r.stepping, r.nodes = [], (), 0

    def leave() -> None:
        r.nodes += r.layout.size // 4
        r.layout.weight = r.weight(node)
        r.close(mark)
        r.path, r.stepping, r.nodes = saved
        r.nodes += r.layout.size // 4
        r.layout = outer

    return leave


def function(r: Resolver, node: ast.Function, name: str, created: int | None = None) -> None:
    leave = _enter(r, node, name)
    layout = r.layout
    layout.size += len(node.parameters)
    if created is not None:
        layout.created = created
    if node.kind != "arrow":
        r.declare_this()
    for slot, parameter in enumerate(node.parameters, 1):
        if isinstance(parameter.target, ast.Name):
            variable = r.declare(node, parameter.target.name, "parameter", slot=slot)
            variable.capturable = parameter.end
        else:
            bindings.declare_pattern(r, node, parameter.target, "let", parameter.end)
    for parameter in node.parameters:
        r.visit(parameter.default, bindings.name_of(parameter.target))
        bindings.assigned(r, parameter.target, declares=True)
    if isinstance(node.body, ast.Block):
        layout.statements = node.body.body
        if node.kind == "constructor":
            layout.statements = declarations.constructor_body(node, node.body.body)
        bindings.declare_vars(r, node.body, layout.statements)
        statements.block(r, node.body, layout.statements)
    else:
        r.visit(node.body)
    leave()


def function_expression(r: Resolver, node: ast.Function) -> None:
    if node.name is None:
        return function(r, node, r.name)
    mark = r.open()
    itself = r.declare(node.name, node.name.name, "const", NEVER)
    r.found.references[node.name] = itself
    function(r, node, node.name.name)
    return r.close(mark)


def function_declaration(r: Resolver, node: ast.FunctionDeclaration) -> None:
    if node.function.body is not None:
        variable = r.visible[node.name.name]
        function(r, node.function, variable.name, created=variable.capturable - 1)


def class_declaration(r: Resolver, node: ast.ClassDeclaration) -> None:
    bindings.assigned(r, node.name, declares=True)
    r.visit(node.definition, node.name.name)


def class_expression(r: Resolver, node: ast.Class) -> None:
    name = node.name.name if node.name else r.name
    r.visit(node.base)
    mark = r.open()
    itself = r.found.references[node] = r.declare(node, _CLASS, "const")
    if node.name is not None:
        r.show(name, itself)
    members = declarations.present_members(node)
    for member in members:
        if isinstance(member.key, str) and member.key[:1] == "#":
            known = r.visible.get(member.key)
            if known not in r.found.scopes[node]:
                known = r.declare(node, member.key, "const")
                known.definition = member
            r.found.references[member] = known
        elif not isinstance(member.key, str):
            r.visit(member.key)
            r.found.references[member] = r.declare(node, "%key", "const")
    fields = []
    for member in members:
        label = member.key if isinstance(member.key, str) else ""
        if member.function is not None:
            function(r, member.function, name if member.kind == "constructor" else label)
        elif "static" in member.modifiers:
            _initialisers(r, member, name, [member])
        else:
            fields.append(member)
    _initialisers(r, node, name, fields)
    r.close(mark)


def _initialisers(
    r: Resolver, node: ast.Node, name: str, fields: Sequence[ast.MemberDeclaration]
) -> None:
    leave = _enter(r, node, name)
    r.declare_this()
    for field in fields:
        if key := r.found.references.get(field):
            r.use(key, field.start)
        r.visit(field.value, field.key if isinstance(field.key, str) else "")
    leave()


def super_keyword(r: Resolver, node: ast.Super) -> None:
    r.refer(node, _CLASS)
    r.found.receivers[node] = r.use(r.visible["this"], node.start)
