"""Declaring and reading variables."""

from __future__ import annotations

from typing import TYPE_CHECKING

from submilli.lang.check import advice, messages
from submilli.lang.check.code import absence, contexts, expandos, mismatches, patterns, writes
from submilli.lang.check.code import flow as flows
from submilli.lang.check.declarations import annotations as written
from submilli.lang.check.scopes import Symbol
from submilli.lang.check.typesystem import construct, widening
from submilli.lang.check.typesystem import flags as F
from submilli.lang.check.typesystem.model import (
    ERROR,
    UNASSIGNED,
    UNDEFINED,
    ArrayType,
    Type,
    Union,
)
from submilli.lang.syntax import nodes as ast

if TYPE_CHECKING:
    from submilli.lang.check.code.checker import Checker

_UNTYPED_ARRAY = ArrayType(ERROR)
_TESTS = (ast.Binary, ast.Logical, ast.Unary, ast.Call, ast.Name, ast.OptionalChain)


def find(c: Checker, node: ast.Name) -> Symbol | None:
    """The symbol that a name stands for, or `None` after an error."""
    symbol = c.scope.value(node.name)
    if symbol is None:
        advice.explain_name(c.report(messages.UNKNOWN_NAME, node, node.name), node.name, c.scope)
    elif not symbol.ready and symbol.body is c.body:
        c.report(messages.USED_BEFORE_DECLARATION, node, node.name)
        return None
    return symbol


def read(c: Checker, node: ast.Name, *, is_vouched_for: bool = False) -> Type:
    """`is_vouched_for`: written `name!`, which says that it has been assigned."""
    if node.name == "undefined":
        return UNDEFINED
    symbol = find(c, node)
    if symbol is None:
        return ERROR
    if symbol.extended is not None:
        return symbol.extended
    if symbol.elements and symbol.body is c.body and symbol.path not in c.flow:
        return _evolved(symbol)
    found = flows.variable_type(c.flow, symbol) if c.flow else symbol.type
    is_captured_empty = symbol.starts_empty and symbol.body is not c.body
    if found.flags & F.UNASSIGNED or (is_captured_empty and writes.is_settled(c, symbol, 0)):
        if is_vouched_for:
            return symbol.type
        c.report(messages.USED_BEFORE_ASSIGNMENT, node, node.name)
        c.flow = flows.narrowed(c.flow, symbol.path, symbol.type)
        return symbol.type
    return found


def _evolved(symbol: Symbol) -> Type:
    assert symbol.elements
    symbol.elements[:] = [construct.reduced_union(symbol.elements)]
    return ArrayType(widening.widen(symbol.elements[0]))


def evolving(c: Checker, node: ast.Expr) -> Symbol | None:
    """The `out` of `const out = []`, if that is what `node` names."""
    symbol = c.scope.value(node.name) if type(node) is ast.Name else None
    return symbol if symbol and symbol.elements is not None and symbol.ready else None


def evolve(symbol: Symbol, element: Type) -> None:
    assert symbol.elements is not None
    symbol.elements.append(widening.widen_literal(element))


def declare(c: Checker, node: ast.VariableDeclaration) -> None:
    if "declare" in node.modifiers:
        c.report(messages.AMBIENT_DECLARATION, node)
    for declarator in node.declarators:
        target = declarator.target
        if type(target) is ast.Name:
            _declare_name(c, declarator, target, node.kind)
        else:
            _destructure(c, declarator, patterns.declaring(c, node.kind))


def _annotated(c: Checker, declarator: ast.Declarator, declared: Type) -> Type | None:
    """Check the value, if there is one, against the written type."""
    if declarator.value is None:
        return None
    found = c.expression(declarator.value, declared)
    if type(declarator.value) is ast.Function and type(declarator.target) is ast.Name:
        found = expandos.completed(c, declarator.target.name, found, declared)
    mismatches.require_checked(c, declarator.value, found, declared, at=declarator.target)
    return found


def _destructure(c: Checker, declarator: ast.Declarator, leaf: patterns.Leaf) -> None:
    value, target = declarator.value, declarator.target
    assert value is not None
    if declarator.type is not None:
        whole = written.resolve(declarator.type, c.scope)
        _annotated(c, declarator, whole)
    else:
        whole = widening.widen(c.expression(value, contexts.of_pattern(c, target)))
    source = flows.path_of(c, value)
    patterns.bind(c, target, whole, leaf, source, declarator.type is not None)


def _declare_name(c: Checker, declarator: ast.Declarator, name: ast.Name, kind: str) -> None:
    symbol = c.scope.value(name.name)
    assert symbol is not None
    value = declarator.value
    if symbol.kind != kind:  # A duplicate, which has been reported, or a parameter's `var`.
        symbol = Symbol(name.name, kind, ERROR)
    if declarator.type is not None:
        symbol.known = declared = written.resolve(declarator.type, c.scope)
        symbol.annotated = True
        assigned = _annotated(c, declarator, declared)
        if assigned is not None:
            flows.assign(c, symbol.path, declared, assigned)
        elif not declarator.definite and not declared.flags & (F.TOP | F.UNDEFINED | F.VOID):
            c.flow = flows.narrowed(c.flow, symbol.path, UNASSIGNED)
            symbol.starts_empty = kind == "let"
    elif type(value) is ast.ArrayLiteral and not value.items:
        symbol.known, symbol.elements = _UNTYPED_ARRAY, []
    else:
        found = UNDEFINED if value is None else c.expression(value)
        if kind != "const" and _leaves_type_open(value):
            symbol.known, symbol.automatic = ERROR, True
        else:
            symbol.known = stored_type(found, kind)
        if kind != "const":
            flows.assign(c, symbol.path, symbol.type, found)
        elif value is not None:
            _remember_source(c, symbol, value)
    symbol.from_index = value is not None and absence.is_index_read(c, value)
    symbol.ready = True


def _leaves_type_open(value: ast.Expr | None) -> bool:
    if type(value) is ast.Name:
        return value.name == "undefined"
    return value is None or (type(value) is ast.Literal and value.value is None)


def _remember_source(c: Checker, symbol: Symbol, value: ast.Expr) -> None:
    """A test of the constant is also a test of what it was computed from."""
    if isinstance(value, _TESTS):
        symbol.condition = value, c.scope
    if (
        isinstance(value, ast.Member)
        and isinstance(symbol.known, Union)
        and (holder := flows.path_of(c, value.object)) is not None
    ):
        symbol.holders = [(holder, value.name)]


def stored_type(found: Type, kind: str) -> Type:
    """The type that a variable takes from its first value."""
    return widening.widen(found if kind == "const" else widening.widen_literal(found))


def type_ahead(c: Checker, declarator: ast.Declarator, name: ast.Name, kind: str) -> Type:
    value = declarator.value
    if value is None or (kind != "const" and _leaves_type_open(value)):
        return ERROR
    if declarator.target is name:
        is_empty = type(value) is ast.ArrayLiteral and not value.items
        return _UNTYPED_ARRAY if is_empty else stored_type(c.expression(value), kind)
    found: dict[ast.Node, Type] = {}
    _destructure(c, declarator, lambda target, type, origin: found.__setitem__(target, type))
    return stored_type(found.get(name, ERROR), kind)
