"""Where a function assigns its variables. It is scanned only if some narrowing depends on that."""

from __future__ import annotations

import sys
from typing import TYPE_CHECKING, TypeAlias

from submilli.lang.check.typesystem.work import current, deeper
from submilli.lang.syntax import nodes as ast

if TYPE_CHECKING:
    from submilli.lang.check.code.checker import Checker
    from submilli.lang.check.scopes import Symbol

Writes: TypeAlias = tuple[dict[str, int], set[str]]
"""Where each name is last assigned, and the names that the function declares."""

_ANY_TIME = sys.maxsize
_LOOPS = (ast.While, ast.DoWhile, ast.For, ast.ForEach)
_VARIABLES = frozenset(("let", "var", "parameter", "catch"))


def is_settled(c: Checker, symbol: Symbol, position: int) -> bool:
    """Whether a variable keeps the value that it has at `position`."""
    if symbol.kind not in _VARIABLES:
        return True
    return symbol.body is not None and _of(c, symbol.body.node)[0].get(symbol.name, -1) < position


def _of(c: Checker, function: ast.Node) -> Writes:
    found = c.writes.get(function)
    if found is None:
        found = c.writes[function] = deeper(_scan, c, function)
    return found


def _scan(c: Checker, function: ast.Node) -> Writes:
    last: dict[str, int] = {}
    declared: set[str] = set()
    declared_at: dict[str, int] = {}
    pending: list[tuple[ast.Node, tuple[ast.Node, ...]]] = [(n, ()) for n in ast.children(function)]
    for node, loops in pending:
        if isinstance(node, (ast.Name, ast.Literal, ast.TypeNode)):
            continue
        if isinstance(node, (ast.Function, ast.Class)):
            inner, own = _of(c, node)
            last.update((name, _ANY_TIME) for name in inner if name not in own)
            continue
        if isinstance(node, _LOOPS):
            loops += (node,)
        target = getattr(node, "target", None)
        if isinstance(node, (ast.Assign, ast.Update)) or (
            isinstance(node, ast.ForEach) and node.kind is None
        ):
            for each in ast.bound_names(ast.bare_target(node.target)):
                # A loop may come round to it again, unless each round has a variable of its own.
                born = declared_at.get(each.name, -1)
                end = next((loop.end for loop in loops if loop.start > born), node.end)
                last[each.name] = max(end, last.get(each.name, end))
        elif target is not None and not isinstance(node, ast.PatternElement):
            for each in ast.bound_names(target):
                declared.add(each.name)
                declared_at[each.name] = each.start
        pending += [(child, loops) for child in ast.children(node)]
    current().spend(len(pending) // 4)
    return last, declared
