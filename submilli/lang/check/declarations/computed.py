"""Mapped and conditional types as they are written."""

from __future__ import annotations

from collections.abc import Iterator

from submilli.lang.check import messages
from submilli.lang.check.declarations import annotations as written
from submilli.lang.check.scopes import Scope
from submilli.lang.check.typesystem import conditional, mapped, operators
from submilli.lang.check.typesystem import flags as F
from submilli.lang.check.typesystem.model import (
    ANY,
    ERROR,
    STRING,
    UNKNOWN,
    ArrayType,
    Type,
    TypeParameter,
)
from submilli.lang.syntax import nodes as ast


def mapped_type(node: ast.MappedType, outer: Scope) -> Type:
    home = outer.realm.home
    keys = written.resolve(node.keys, outer)
    if not node.rename:
        outer.realm.later(lambda: _check_keys(node.keys, keys, outer))
    scope = Scope(outer)
    parameter = TypeParameter(node.parameter, home)
    parameter.bound(keys)
    written.name_type_parameter(node.parameter, parameter, scope)
    rule = mapped.MappingRule(
        parameter,
        keys,
        written.resolve(node.rename, scope) if node.rename else None,
        written.lazily(node.value, scope) if node.value else lambda: ANY,
        node.readonly,
        node.optional,
        _source_of(node.keys, keys, outer),
    )
    return mapped.MappedType(rule, keys, home, outer.free)


def _check_keys(node: ast.TypeNode, keys: Type, scope: Scope) -> None:
    if keys.flags & F.KINDS == F.OBJECT:
        scope.realm.report(messages.BAD_KEY, node, keys)
    elif isinstance(keys, TypeParameter) and keys.constraint is None and not scope.is_conditional:
        scope.realm.report(messages.CONSTRAINT, node, keys, operators.ANY_KEY)


def _source_of(node: ast.TypeNode, keys: Type, scope: Scope) -> Type | None:
    """The `T` of `[P in keyof T]`, or of `[P in K]` where `K extends keyof T`."""
    if isinstance(node, ast.TypeOperator):
        return written.resolve(node.operand, scope)
    bound = keys.constraint if isinstance(keys, TypeParameter) else None
    return (
        bound.operands[0]
        if isinstance(bound, operators.Operation) and bound.operator == "keyof"
        else None
    )


def conditional_type(node: ast.ConditionalType, outer: Scope) -> Type:
    scope = Scope(outer)
    scope.is_conditional = True
    for each, implied in _infer_nodes(node.bound):
        if each.name not in scope.types:
            parameter = TypeParameter(each.name, outer.realm.home)
            parameter.bound(written.lazily(each.constraint, scope) if each.constraint else implied)
            written.name_type_parameter(each.name, parameter, scope)
    rule = conditional.ConditionalRule(
        written.resolve(node.subject, outer),
        written.resolve(node.bound, scope),
        scope.free[len(outer.free) :],
        written.lazily(node.then, scope),
        written.lazily(node.otherwise, outer),
        written.mentioned([node], outer),
        outer.realm.home,
    )
    return conditional.evaluate(rule, rule.free)


def _infer_nodes(bound: ast.TypeNode) -> Iterator[tuple[ast.InferType, Type | None]]:
    """Each with the constraint that its place implies."""
    pending: list[tuple[ast.Node, Type | None]] = [(bound, None)]
    for node, implied in pending:
        if isinstance(node, ast.InferType):
            yield node, implied
        elif not isinstance(node, ast.ConditionalType):
            implied = STRING if isinstance(node, ast.TemplateType) else None
            if isinstance(node, ast.TupleElement) and node.rest:
                implied = ArrayType(UNKNOWN)
            pending += [(child, implied) for child in ast.children(node)]


def inferred_type(node: ast.InferType, scope: Scope) -> Type:
    symbol = scope.type(node.name)
    if symbol is None:
        scope.realm.report(messages.STRAY_INFER, node)
    return symbol.type if symbol else ERROR
