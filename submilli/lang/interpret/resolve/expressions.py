"""Resolving the expressions that need more than a visit to their operands."""

from __future__ import annotations

from typing import TYPE_CHECKING

from submilli.lang.interpret.resolve import bindings
from submilli.lang.syntax import nodes as ast

if TYPE_CHECKING:
    from submilli.lang.interpret.resolve.resolver import Resolver


def member(r: Resolver, node: ast.Member) -> None:
    r.visit(node.object)
    if node.name[0] == "#":
        r.refer(node, node.name)
    if node.optional:
        _keep(r, node.object)


def index(r: Resolver, node: ast.Index) -> None:
    r.visit(node.object)
    r.visit(node.index)
    if node.optional:
        _keep(r, node.object)


def call(r: Resolver, node: ast.Call) -> None:
    r.visit(node.callee)
    r.each(node.arguments)
    if node.optional:
        _keep(r, node.callee)
        if isinstance(node.callee, (ast.Member, ast.Index)):
            _keep(r, node.callee.object)


def _keep(r: Resolver, value: ast.Expr) -> None:
    r.found.spare_slots[value] = r.layout.new_slot()


def assign(r: Resolver, node: ast.Assign) -> None:
    bindings.assigned(r, node.target, declares=False)
    writes = r.writes
    r.visit(node.value, bindings.name_of(node.target))
    if r.writes != writes:
        r.found.nested_writes.add(node)


def object_literal(r: Resolver, node: ast.ObjectLiteral) -> None:
    for item in node.properties:
        if isinstance(item, ast.Spread):
            r.visit(item.value)
        elif isinstance(item.key, str):
            r.visit(item.value, item.key)
        else:
            r.each((item.key, item.value))
