"""Unary and binary operators."""

from __future__ import annotations

from typing import TYPE_CHECKING

from submilli.lang.check import advice, messages
from submilli.lang.check.code import absence, access, assignments, conditions
from submilli.lang.check.typesystem import construct, members, narrowing, relations
from submilli.lang.check.typesystem import flags as F
from submilli.lang.check.typesystem.home import ROOT
from submilli.lang.check.typesystem.model import (
    ANY,
    BIGINT,
    BOOLEAN,
    ERROR,
    NUMBER,
    STRING,
    UNDEFINED,
    Literal,
    Type,
    TypeParameter,
    Union,
)
from submilli.lang.syntax import nodes as ast

if TYPE_CHECKING:
    from submilli.lang.check.code.checker import Checker

_TYPEOF = Union([Literal(name, ROOT) for name in narrowing.TYPEOF])
_ORDERINGS = frozenset(("<", "<=", ">", ">="))
_NUMERIC = F.NUMBER | F.BIGINT
_NEVER_ABSENT = (ast.ObjectLiteral, ast.ArrayLiteral, ast.Template, ast.Function, ast.Binary)


def kind_of(type: Type) -> int:
    """The `flags.KINDS` that a value may be."""
    return (members.constraint_of(type) if type.flags & F.VARIABLE else type).flags & F.KINDS


def unary(c: Checker, node: ast.Unary, context: Type | None) -> Type:
    operator, operand = node.operator, node.operand
    if operator == "delete":
        assignments.delete(c, operand)
        return BOOLEAN
    found = c.expression(operand)
    if operator == "!":
        conditions.check_has_value(c, operand, found)
        return BOOLEAN
    if operator == "typeof":
        # In `typeof (raw as User).name`, the program is making the check itself.
        tested = operand.chain if type(operand) is ast.OptionalChain else operand
        if isinstance(tested, (ast.Member, ast.Index)):
            access.trust_casts(c, tested.object)
        return _TYPEOF
    if operator == "void":
        return UNDEFINED
    if type(operand) is ast.Literal and operator != "~" and found.flags & _NUMERIC:
        assert isinstance(operand.value, (float, int))
        return Literal(-operand.value if operator == "-" else operand.value, c.home, F.FRESH)
    kind = kind_of(access.require_present(c, operand, found))
    if not kind & F.BIGINT:
        return NUMBER
    if operator == "+":
        c.report(messages.UNARY_PLUS_BIGINT, node)
        return NUMBER
    return BIGINT if kind == F.BIGINT else construct.union((NUMBER, BIGINT))


def binary(c: Checker, node: ast.Binary, context: Type | None) -> Type:
    operator = node.operator
    if operator == "in" and type(node.left) is ast.Name and node.left.name.startswith("#"):
        left: Type = Literal(node.left.name, c.home)
    else:
        left = c.expression(node.left)
    right = c.expression(node.right)
    if operator in _ORDERINGS:
        _ordering(c, node, left, right)
    elif operator in conditions.EQUALITIES:
        c.operands[node] = left, right
        absence.note_comparison(c, node, left, right)
        if not can_be_equal(left, right):
            error = c.report(messages.NEVER_EQUAL, node, *_comparands(left, right))
            advice.explain_literal(error, right, left)
        _check_comparand(c, node, node.left)
        _check_comparand(c, node, node.right)
    elif operator in ("in", "instanceof"):
        c.operands[node] = left, right
        (_in if operator == "in" else _instanceof)(c, node, left, right)
    else:
        return arithmetic(c, operator, node, (node.left, left), (node.right, right))
    return BOOLEAN


def _check_comparand(c: Checker, node: ast.Binary, side: ast.Expr) -> None:
    if type(side) is ast.Name and side.name == "NaN":
        c.report(messages.COMPARED_WITH_NAN, node)
    elif type(side) is ast.ArrayLiteral or type(side) is ast.ObjectLiteral:
        c.report(messages.COMPARED_BY_IDENTITY, node)


def _comparands(left: Type, right: Type) -> tuple[Type, Type]:
    if kind_of(left) & kind_of(right):
        return left, right
    return construct.base_of_literal(left), construct.base_of_literal(right)


def can_be_equal(left: Type, right: Type) -> bool:
    if left.flags & ~F.NULLISH == 0 or right.flags & ~F.NULLISH == 0:
        return True
    return relations.overlap(left, right)


def arithmetic(c: Checker, operator: str, node: ast.Node, *operands: tuple[ast.Node, Type]) -> Type:
    """The type of `a + b`, `a * b` and their kin, also as `a += b`."""
    (_, left), (_, right) = operands
    first, second = left.flags & F.KINDS, right.flags & F.KINDS
    if first == second == F.NUMBER:
        return NUMBER
    if operator == "+" and F.STRING in (kind_of(left), kind_of(right)):
        return STRING
    if operator == "+" and (first | second) & F.ANY:
        return ERROR if ERROR in (left, right) else ANY
    left, right = (access.require_present(c, where, type) for where, type in operands)
    first, second = kind_of(left), kind_of(right)
    if operator == "+":
        if F.STRING in (first, second):
            return STRING
        if (first | second) & F.ANY:
            return ERROR
    else:
        for (where, _), type, kind in zip(operands, (left, right), (first, second), strict=True):
            if kind & ~(_NUMERIC | F.ANY):
                error = c.report(messages.NOT_NUMERIC, where, operator, type)
                advice.explain_number(error, type)
                return ERROR
    kinds = (first | second) & ~F.ANY
    if kinds in (0, F.NUMBER, F.BIGINT):
        return BIGINT if kinds == F.BIGINT else ERROR if ERROR in (left, right) else NUMBER
    problem = messages.MIXED_BIGINT if kinds == _NUMERIC else messages.BAD_OPERANDS
    c.report(problem, node, operator, *map(construct.base_of_literal, (left, right)))
    return ERROR


def _ordering(c: Checker, node: ast.Binary, left: Type, right: Type) -> None:
    if left.flags & F.KINDS == right.flags & F.KINDS == F.NUMBER:
        return
    if any(each.flags & F.VARIABLE and each.flags & F.INTERSECTION for each in (left, right)):
        return  # What earlier tests have left of a `T`.
    left = construct.base_of_literal(access.require_present(c, node.left, left))
    right = construct.base_of_literal(access.require_present(c, node.right, right))
    first, second = kind_of(left), kind_of(right)
    if (first | second) & F.ANY or not (first and second):
        return
    numeric = [not kind & ~_NUMERIC for kind in (first, second)]
    if not (all(numeric) or (not any(numeric) and relations.overlap(left, right))):
        c.report(messages.BAD_OPERANDS, node, node.operator, left, right)


def _in(c: Checker, node: ast.Binary, left: Type, right: Type) -> None:
    if kind_of(left) & ~F.KEY:
        c.report(messages.BAD_KEY, node.left, left)
    if kind_of(access.require_present(c, node.right, right)) & F.SCALAR or (
        isinstance(right, TypeParameter) and right.constraint is None
    ):
        c.report(messages.IN_PRIMITIVE, node.right, right)


def _instanceof(c: Checker, node: ast.Binary, left: Type, right: Type) -> None:
    if left.flags & F.KINDS and not left.flags & (F.TOP | F.OBJECT | F.VARIABLE):
        c.report(messages.INSTANCEOF_PRIMITIVE, node.left, left)
    known = members.constraint_of(right)
    is_class = members.is_callable(known) or members.is_built_in(known, "ObjectConstructor")
    if not known.flags & (F.ANY | F.UNION) and not is_class:
        c.report(messages.NOT_A_CLASS, node.right, right)


def check_coalesced(c: Checker, left: ast.Expr) -> None:
    """`a + b ?? 0` is most often meant as `a + (b ?? 0)`."""
    if isinstance(left, _NEVER_ABSENT) or (type(left) is ast.Literal and left.value is not None):
        c.report(messages.NEVER_ABSENT, left)
