"""Requiring a value to fit a type, and saying exactly where and why it does not."""

from __future__ import annotations

from typing import TYPE_CHECKING

from submilli.lang.check import advice, messages
from submilli.lang.check.code import expressions
from submilli.lang.check.typesystem import (
    construct,
    discriminants,
    members,
    operators,
    relations,
    structure,
    widening,
)
from submilli.lang.check.typesystem import flags as F
from submilli.lang.check.typesystem.model import (
    ANY,
    ArrayType,
    ObjectType,
    TupleType,
    Type,
    Union,
)
from submilli.lang.check.typesystem.work import deeper
from submilli.lang.syntax import nodes as ast

if TYPE_CHECKING:
    from submilli.lang.check.code.checker import Checker
    from submilli.lang.syntax.diagnostics import Diagnostic


def require(
    c: Checker, node: ast.Node, source: Type, target: Type, at: ast.Node | None = None
) -> None:
    """`node` has the type `source`. An error goes on its faulty part, or else on `at`."""
    if source is not target and not relations.assignable(source, target):
        report(c, node, source, target, at or node)


def require_checked(c: Checker, node: ast.Expr, source: Type, target: Type, at: ast.Node) -> None:
    """As `require`, where an `any` is held to the target at run time."""
    if source is ANY:
        expressions.check_at_run_time(c, node, target)
    require(c, node, source, target, at)


def report(
    c: Checker, node: ast.Node, source: Type, target: Type, at: ast.Node
) -> Diagnostic | None:
    """The error, unless it went on parts of `node`."""
    while isinstance(node, ast.Cast) and (node.type is None or node.operator == "satisfies"):
        node = node.value
    if deeper(_report_parts, c, node, source, target):
        return None
    shown = source if target.flags & (F.LITERAL | F.PATTERN) else widening.widen_literal(source)
    error = c.report(messages.MISMATCH, at, target, shown)
    advice.explain_mismatch(error, source, target)
    return error


def _report_parts(c: Checker, node: ast.Node, source: Type, target: Type) -> bool:
    if isinstance(node, ast.ObjectLiteral) and isinstance(source, ObjectType):
        return _properties(c, node, source, target)
    if isinstance(node, ast.ArrayLiteral) and isinstance(source, (ArrayType, TupleType)):
        return _items(c, node, source, target)
    if isinstance(node, ast.Function) and isinstance(node.body, ast.Expr):
        return _result(c, node, node.body, source, target)
    return False


def _candidates(source: Type, target: Type) -> list[Type]:
    if isinstance(target, Union):
        return list(discriminants.matching_options(target, source))
    return [target] if target.flags & F.OBJECT and not target.flags & F.GENERIC else []


def _properties(c: Checker, node: ast.ObjectLiteral, source: ObjectType, target: Type) -> bool:
    candidates = [each for each in _candidates(source, target) if not members.as_array(each)]
    written = {_name_of(c, e): e for e in node.properties if isinstance(e, ast.Property)}
    found = False
    for name, prop in source.members.properties.items():
        wanted = [t for each in candidates if (t := members.property_type(each, name))]
        if (
            name in written
            and wanted
            and not relations.assignable(prop.type, union := construct.union(wanted))
        ):
            each = written[name]
            given = _as_written(c, each.value, prop.type)
            report(c, each.value, given, union, each)
            found = True
    extra = None if found else structure.excess_property(source, target)
    if extra is not None and extra in written:
        start = written[extra].start
        error = c.report_at(messages.EXCESS_PROPERTY, start, start + len(extra), extra, target)
        advice.suggest_property(error, construct.union(candidates), extra)
        return True
    return found


def _name_of(c: Checker, node: ast.Property) -> str | None:
    key = node.key
    return key if isinstance(key, str) else operators.name_of_key(c.out_of_order(key, c.scope))


def _as_written(c: Checker, node: ast.Node, type: Type) -> Type:
    return expressions.literal(c, node, None) if isinstance(node, ast.Literal) else type


def _items(c: Checker, node: ast.ArrayLiteral, source: ArrayType | TupleType, target: Type) -> bool:
    types = source.items if isinstance(source, ArrayType) else source.elements
    candidates = [each for each in _candidates(source, target) if members.iterated(each)]
    if len(types) != len(node.items) or len(candidates) != 1:
        return False
    whole, found = candidates[0], False
    for position, (item, type) in enumerate(zip(node.items, types, strict=True)):
        if isinstance(whole, TupleType):
            wanted = (
                None if isinstance(item, ast.Spread) else members.tuple_element(whole, position)
            )
        else:
            wanted = members.iterated(whole)
        if wanted is not None and not relations.assignable(type, wanted):
            report(c, item, _as_written(c, item, type), wanted, item)
            found = True
    return found


def _result(c: Checker, node: ast.Function, body: ast.Expr, source: Type, target: Type) -> bool:
    have = members.members_of(source).calls
    want = members.members_of(construct.without(target, F.ABSENT)).calls
    if len(have) != 1 or len(want) != 1 or any(each.type for each in node.parameters):
        return False
    given, wanted = have[0].returns, want[0].returns
    if wanted.flags & F.VOID or relations.assignable(given, wanted):
        return False
    report(c, body, given, wanted, body)
    return True
