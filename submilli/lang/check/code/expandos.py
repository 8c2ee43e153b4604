"""A function gains the properties that statements beside it assign: `retry.count = 0`."""

from __future__ import annotations

import re
from collections.abc import Sequence
from functools import partial
from typing import TYPE_CHECKING

from submilli.lang.check.typesystem import construct, members, narrowing, widening
from submilli.lang.check.typesystem.model import Members, ObjectType, Property, Type
from submilli.lang.syntax import nodes as ast

if TYPE_CHECKING:
    from submilli.lang.check.code.checker import Checker
    from submilli.lang.check.scopes import Scope, Symbol


def extend_functions(c: Checker, statements: Sequence[ast.Stmt]) -> None:
    """For statements that have been hoisted into the current scope."""
    scope = c.scope
    added: dict[str, dict[str, Property]] = {}
    for node in statements:
        match node:
            case ast.ExpressionStatement(
                value=ast.Assign(target=ast.Member(object=ast.Name(name=owner), name=name)) as write
            ):
                prop = Property(name, partial(_stored, c, write.value, scope))
                added.setdefault(owner, {}).setdefault(name, prop)
    for node in statements if added else ():
        for name in _functions_in(node):
            if name in added:
                symbol = scope.values[name]
                offered = partial(_members, symbol, added[name])
                symbol.extended = ObjectType(offered, c.home, scope.free)


def is_assigned(c: Checker, function: str, name: str) -> bool:
    text = c.realm.source.text
    c.work.spend(len(text) // 4096)
    return re.search(rf"{re.escape(function)}\.{re.escape(name)}\s*=[^=]", text) is not None


def completed(c: Checker, function: str, found: Type, declared: Type) -> Type:
    """For `const f: Counter = () => 1; f.reset = ...`: each assignment is checked in its place."""
    wanted = members.members_of(narrowing.present(declared)).properties
    added = {name: wanted[name] for name in wanted if is_assigned(c, function, name)}
    return construct.intersection((found, construct.object_of(added, c.home))) if added else found


def _functions_in(node: ast.Stmt) -> list[str]:
    if isinstance(node, ast.FunctionDeclaration):
        return [node.name.name]
    if not isinstance(node, ast.VariableDeclaration) or node.kind != "const":
        return []
    return [
        each.target.name
        for each in node.declarators
        if isinstance(each.target, ast.Name) and isinstance(each.value, ast.Function)
        if each.type is None
    ]


def _stored(c: Checker, value: ast.Expr, scope: Scope) -> Type:
    return widening.widen(widening.widen_literal(c.out_of_order(value, scope)))


def _members(function: Symbol, properties: dict[str, Property]) -> Members:
    return Members(properties, members.members_of(function.type).calls)
