"""Recognises comparators such as `(a, b) => b.n - a.n || a.name.localeCompare(b.name)`."""

from __future__ import annotations

from submilli.lang.syntax import nodes as ast
from submilli.lang.values.model import SortKey

_MAX_TERMS = 8
_MAX_STEPS = 8

Path = tuple[str | int, ...]


def sort_keys(function: ast.Node) -> tuple[SortKey, ...] | None:
    if not isinstance(function, ast.Function) or len(function.parameters) != 2:
        return None
    names = tuple(
        parameter.target.name
        for parameter in function.parameters
        if isinstance(parameter.target, ast.Name) and not (parameter.default or parameter.rest)
    )
    result: ast.Node | None = function.body
    if isinstance(result, ast.Block) and len(result.body) == 1:
        result = result.body[0].value if isinstance(result.body[0], ast.Return) else None
    terms: list[ast.Node | None] = []
    while isinstance(result, ast.Logical) and result.operator == "||" and len(terms) < _MAX_TERMS:
        terms.append(result.right)
        result = result.left
    keys = [_key(term, names) for term in (result, *reversed(terms))]
    return None if None in keys else tuple(key for key in keys if key is not None)


def _key(term: ast.Node | None, names: tuple[str, ...]) -> SortKey | None:
    if isinstance(term, ast.Binary) and term.operator == "-":
        left, right = _path(term.left), _path(term.right)
    elif (
        isinstance(term, ast.Call)
        and isinstance(term.callee, ast.Member)
        and term.callee.name == "localeCompare"
        and len(term.arguments) == 1
    ):
        left, right = _path(term.callee.object), _path(term.arguments[0])
    else:
        return None
    if not left or not right or left[1:] != right[1:]:
        return None
    if (left[0], right[0]) not in (names, names[::-1]):
        return None
    return SortKey(left[1:], left[0] != names[0], isinstance(term, ast.Call))


def _path(node: ast.Expr) -> Path | None:
    """`a.b[0]` as `("a", "b", 0)`."""
    steps: list[str | int] = []
    for _ in range(_MAX_STEPS):
        if isinstance(node, ast.Name):
            return (node.name, *reversed(steps))
        if isinstance(node, ast.NonNull):
            node = node.value
        elif isinstance(node, ast.Member) and node.name[0] != "#":
            steps.append(node.name)
            node = node.object
        elif isinstance(node, ast.Index) and isinstance(node.index, ast.Literal):
            key = node.index.value
            if type(key) is not float or not key.is_integer():
                break
            steps.append(int(key))
            node = node.object
        else:
            break
    return None
