"""Hoisting: putting what a list of statements declares into its scope, before any is checked."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import TypeVar

from submilli.lang.check import messages
from submilli.lang.check.declarations import annotations as written
from submilli.lang.check.declarations import classes, named, signatures
from submilli.lang.check.scopes import Scope, Symbol, TypeSymbol
from submilli.lang.check.typesystem import members
from submilli.lang.check.typesystem.model import ERROR, Type
from submilli.lang.check.typesystem.work import current
from submilli.lang.syntax import nodes as ast

S = TypeVar("S", Symbol, TypeSymbol)


def hoist(statements: Sequence[ast.Stmt], scope: Scope) -> None:
    """Declare all but `var`s in code, which belong to the whole function."""
    functions: dict[str, list[tuple[ast.Function, Scope]]] = {}
    interfaces: dict[str, list[tuple[ast.InterfaceDeclaration, Scope]]] = {}
    class_names = {each.name.name for each in statements if type(each) is ast.ClassDeclaration}
    for node in statements:
        if not isinstance(node, ast.Declaration):
            continue
        current().spend(1)
        if isinstance(node, ast.VariableDeclaration):
            if node.kind != "var" or scope.realm.checker is None:
                declare_variables(node, scope)
        elif isinstance(node, ast.FunctionDeclaration):
            _function(node, functions.setdefault(node.name.name, []), scope)
        elif isinstance(node, ast.InterfaceDeclaration):
            parts = interfaces.setdefault(node.name.name, [])
            parts.append((node, scope))
            if len(parts) == 1 and node.name.name not in class_names:
                define(scope.types, node.name, named.interface(parts), scope)
        elif isinstance(node, ast.TypeAliasDeclaration):
            define(scope.types, node.name, named.alias(node, scope), scope)
        elif isinstance(node, ast.EnumDeclaration):
            _define_both(node.name, named.enum(node, scope), scope)
        elif isinstance(node, ast.ClassDeclaration):
            declared = classes.DeclaredClass(node.definition, node.name.name, scope)
            declared.interfaces = interfaces.setdefault(node.name.name, [])
            _define_both(node.name, declared.symbols(), scope)
            if scope.realm.checker is not None:
                scope.realm.checker.classes[node.definition, scope] = declared


def define(table: dict[str, S], name: ast.Name, symbol: S, scope: Scope) -> None:
    first = table.setdefault(name.name, symbol)
    if first is symbol:
        symbol.node = name
        return
    for each in (first.node or name, name):
        scope.realm.report(messages.DUPLICATE_NAME, each, name.name)


def _define_both(name: ast.Name, symbols: tuple[Symbol, TypeSymbol], scope: Scope) -> None:
    define(scope.values, name, _not_yet_ready(symbols[0], scope), scope)
    define(scope.types, name, symbols[1], scope)


def _not_yet_ready(symbol: Symbol, scope: Scope) -> Symbol:
    if scope.realm.checker is not None:
        symbol.body = scope.realm.checker.body
        symbol.ready = symbol.kind == "var"
    return symbol


def _function(
    node: ast.FunctionDeclaration, overloads: list[tuple[ast.Function, Scope]], scope: Scope
) -> None:
    name = node.name.name
    if overloads and overloads[-1][0].body is not None:
        define(scope.values, node.name, Symbol(name, "function", ERROR), scope)
        return
    overloads.append((node.function, scope))
    if len(overloads) == 1:
        symbol = Symbol(name, "function", lambda: signatures.function_type(overloads, name))
        define(scope.values, node.name, symbol, scope)
    if node.function.body is None:
        scope.realm.later(lambda: members.members_of(scope.values[name].type))
        scope.realm.later(
            lambda: overloads[-1][0].body or scope.realm.report(messages.NO_BODY, node.name, name)
        )


def declare_variables(node: ast.VariableDeclaration, scope: Scope) -> None:
    for declarator in node.declarators:
        for name in ast.bound_names(declarator.target):
            declare_variable(name, node.kind, _ahead(declarator, name, node.kind, scope), scope)


def declare_variable(
    name: ast.Name, kind: str, type: Type | Callable[[], Type], scope: Scope
) -> None:
    earlier = scope.values.get(name.name)
    if not (kind == "var" and earlier and earlier.kind in ("var", "parameter")):
        define(scope.values, name, _not_yet_ready(Symbol(name.name, kind, type), scope), scope)


def _ahead(
    declarator: ast.Declarator, name: ast.Name, kind: str, scope: Scope
) -> Callable[[], Type]:
    """A variable's type, for when it is needed before the walk has reached its declaration."""

    def resolve() -> Type:
        if declarator.type is not None and declarator.target is name:
            return written.resolve(declarator.type, scope)
        checker = scope.realm.checker
        return checker.variable_ahead(declarator, name, kind, scope) if checker else ERROR

    return resolve
