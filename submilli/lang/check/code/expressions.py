"""The expressions that need no module of their own."""

from __future__ import annotations

import math
from typing import TYPE_CHECKING

from submilli.lang.check import messages
from submilli.lang.check.code import (
    conditions,
    contexts,
    mismatches,
    operations,
    variables,
)
from submilli.lang.check.code import flow as flows
from submilli.lang.check.declarations import annotations as written
from submilli.lang.check.declarations import signatures
from submilli.lang.check.typesystem import construct, narrowing, relations, templates, widening
from submilli.lang.check.typesystem import flags as F
from submilli.lang.check.typesystem.home import ROOT
from submilli.lang.check.typesystem.model import (
    ERROR,
    NULL,
    STRING,
    UNDEFINED,
    EnumLiteral,
    Literal,
    Type,
    options_of,
)
from submilli.lang.syntax import nodes as ast

if TYPE_CHECKING:
    from submilli.lang.check.code.checker import Checker

_BOOLEANS = {value: Literal(value, ROOT, F.FRESH) for value in (True, False)}
_WRITTEN_OUT = (ast.Literal, ast.ObjectLiteral, ast.ArrayLiteral, ast.Function)
_MAX_TEMPLATE_OPTIONS = 1000


def literal(c: Checker, node: ast.Literal, context: Type | None) -> Type:
    value = node.value
    if value is None:
        return NULL
    return _BOOLEANS[value] if type(value) is bool else Literal(value, c.home, F.FRESH)


def template(c: Checker, node: ast.Template, context: Type | None) -> Type:
    holes = [c.expression(each) for each in node.values]
    if context is None:
        return STRING
    wanted = contexts.hinted(c, context)
    if wanted is not contexts.CONST and not widening.wants_literal(wanted, STRING):
        return STRING
    holes = [STRING if each.flags & (F.OBJECT | F.TOP) else each for each in holes]
    if math.prod(len(options_of(each)) for each in holes) > _MAX_TEMPLATE_OPTIONS:
        return STRING
    return templates.template(node.strings, holes, c.home)


def this(c: Checker, node: ast.Expr, context: Type | None) -> Type:
    name = "this" if isinstance(node, ast.This) else "super"
    symbol = c.scope.value(name)
    if symbol is None or symbol.kind != "this":
        c.report(messages.STRAY_THIS, node, name)
        return ERROR
    if c.body.awaits_super:
        c.report(messages.THIS_BEFORE_SUPER, node, name)
    return c.flow.get(symbol.path) or symbol.type


def optional_chain(c: Checker, node: ast.OptionalChain, context: Type | None) -> Type:
    outer, c.short_circuits = c.short_circuits, False
    before, assignments_before = c.flow, c.assignments
    found = c.expression(node.chain, context)
    c.flow = before if c.assignments == assignments_before else flows.join((before, c.flow))
    short_circuits, c.short_circuits = c.short_circuits, outer
    return construct.union((found, UNDEFINED)) if short_circuits else found


def non_null(c: Checker, node: ast.NonNull, context: Type | None) -> Type:
    if type(node.value) is ast.Name:
        return narrowing.present(variables.read(c, node.value, is_vouched_for=True))
    return narrowing.present(c.expression(node.value, context))


def cast(c: Checker, node: ast.Cast, context: Type | None) -> Type:
    if node.type is None:
        if isinstance(node.value, (ast.Name, ast.Call, ast.Conditional, ast.Logical, ast.New)):
            c.report(messages.BAD_AS_CONST, node.value)
        return widening.regular(c.expression(node.value, contexts.CONST))
    target = written.resolve(node.type, c.scope)
    found = c.expression(node.value, target)
    if node.operator == "satisfies":
        mismatches.require(c, node.value, found, target, at=node.type)
        return found
    stored = widening.widen(found)
    if not target.flags & F.OPEN and not (
        relations.overlap(target, construct.base_of_literal(stored))
        or relations.overlap(stored, target)
    ):
        c.report(messages.IMPOSSIBLE_CAST, node, stored, target)
    # No value is a `never`, and no combination of flags is one member of their enum.
    if not target.flags & F.NEVER and not _combines_flags(node.value, target):
        check_at_run_time(c, node, target)
    return target


def _combines_flags(node: ast.Expr, target: Type) -> bool:
    is_enum = all(isinstance(each, EnumLiteral) for each in options_of(target))
    return is_enum and isinstance(node, ast.Binary) and node.operator in ("|", "&", "^")


def check_at_run_time(c: Checker, node: ast.Expr, target: Type) -> None:
    """Have the interpreter hold a value to `target`, unless the value is written out."""
    operand = node
    while isinstance(operand, ast.Cast):
        operand = operand.value
    is_undefined = isinstance(operand, ast.Name) and operand.name == "undefined"
    # The gaps of `new Array(n)` are yet to be filled, as the properties of `{}` are.
    is_blank = isinstance(operand, (ast.New, ast.Call)) and c.text(operand.callee) == "Array"
    if not (target.flags & F.TOP or isinstance(operand, _WRITTEN_OUT) or is_undefined or is_blank):
        c.checks[node] = target


def instantiation(c: Checker, node: ast.Instantiation, context: Type | None) -> Type:
    arguments = [written.resolve(each, c.scope) for each in node.type_arguments]
    return signatures.with_type_arguments(c.expression(node.value), arguments)


def logical(c: Checker, node: ast.Logical, context: Type | None) -> Type:
    before, assignments_before = c.flow, c.assignments
    if node.operator == "??":
        c.coalesced = node.left
        left = c.expression(node.left, context)
        one = conditions.by_absence(c, c.flow, node.left, False)
        c.flow = conditions.by_absence(c, c.flow, node.left, True)
        right = c.expression(node.right, context or left)
        found, other = left, c.flow
        if operations.kind_of(left) & (F.ABSENT | F.TOP):
            found = construct.reduced_union((narrowing.present(left), right))
        operations.check_coalesced(c, node.left)
    else:
        found, one, other = conditions.logical(c, node, context)
    c.flow = before if c.assignments == assignments_before else flows.join((one, other))
    return found


def conditional(c: Checker, node: ast.Conditional, context: Type | None) -> Type:
    before, assignments_before = c.flow, c.assignments
    c.flow, no = conditions.test(c, node.test)
    then = c.expression(node.then, context)
    after_then, c.flow = c.flow, no
    otherwise = c.expression(node.otherwise, context)
    c.flow = before if c.assignments == assignments_before else flows.join((after_then, c.flow))
    c.branches[node] = then, otherwise
    return construct.reduced_union((then, otherwise))


def comma(c: Checker, node: ast.Comma, context: Type | None) -> Type:
    for item in node.items[:-1]:
        c.expression(item)
        if isinstance(item, (ast.Name, ast.Literal)):
            c.report(messages.UNUSED_BEFORE_COMMA, item)
    return c.expression(node.items[-1], context)
