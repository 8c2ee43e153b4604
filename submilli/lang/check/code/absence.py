"""Comparisons with the wrong absent value: `map.get(key) === null` can never be true."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, NamedTuple

from submilli.lang.check import advice, messages
from submilli.lang.check.code import flow as flows
from submilli.lang.check.typesystem import flags as F
from submilli.lang.check.typesystem.model import NULL, UNDEFINED, Literal, Type
from submilli.lang.syntax import nodes as ast

if TYPE_CHECKING:
    from submilli.lang.check.code.checker import Checker
    from submilli.lang.syntax.diagnostics import Diagnostic


class AbsenceTest(NamedTuple):
    subject: str
    covers: int
    """Which of `flags.NULLISH` it is true for."""
    mistake: Diagnostic | None = None
    """Reported unless the function tests the subject for the other value too."""


def note_comparison(c: Checker, node: ast.Binary, left: Type, right: Type) -> None:
    for subject, type, other, value in (
        (node.left, left, right, node.right),
        (node.right, right, left, node.left),
    ):
        if isinstance(subject, ast.Unary) and subject.operator == "typeof":
            if isinstance(other, Literal) and other.value == "undefined":
                c.body.log.append(AbsenceTest(_name(c, subject.operand), F.UNDEFINED))
        elif (other is NULL or other is UNDEFINED) and _is_written_out(value):
            strict = len(node.operator) == 3
            mistake = _mistake(c, node, subject, type, other) if strict else None
            covers = other.flags if strict else F.NULLISH
            c.body.log.append(AbsenceTest(_name(c, subject), covers, mistake))
            return


def _is_written_out(node: ast.Expr) -> bool:
    return isinstance(node, (ast.Literal, ast.Unary)) or getattr(node, "name", "") == "undefined"


def _name(c: Checker, node: ast.Node) -> str:
    return c.text(node.target if isinstance(node, ast.Assign) else node).replace("?.", ".")


def _mistake(
    c: Checker, node: ast.Binary, subject: ast.Expr, type: Type, tested: Type
) -> Diagnostic | None:
    held = type.flags & F.NULLISH
    if held in (0, F.NULLISH, tested.flags) or type.flags & F.VARIABLE or is_index_read(c, subject):
        return None
    path = flows.path_of(c, subject)
    declared = path and flows.type_at(flows.NOTHING_KNOWN, path)
    if declared and declared.flags & (tested.flags | F.TOP):
        return None
    wrong, right = ("null", "undefined") if tested is NULL else ("undefined", "null")
    details = advice.brief(c.text(subject)), type, wrong, right, node.operator
    return messages.diagnose(messages.WRONG_ABSENT, c.realm.source, node.start, node.end, details)


def is_index_read(c: Checker, node: ast.Node) -> bool:
    """Whether its type may leave out an `undefined` that it can hold."""
    if isinstance(node, (ast.OptionalChain, ast.Assign, ast.Cast)):
        node = node.chain if isinstance(node, ast.OptionalChain) else node.value
    if type(node) is ast.Name:
        symbol = c.scope.value(node.name)
        return symbol is not None and symbol.from_index
    return type(node) is ast.Index or node in c.index_reads


def mistakes(tests: Sequence[AbsenceTest]) -> Iterator[Diagnostic]:
    covered: dict[str, int] = {}
    for test in tests:
        covered[test.subject] = covered.get(test.subject, 0) | test.covers
    return (t.mistake for t in tests if t.mistake and covered[t.subject] != F.NULLISH)
