"""The values that are known before code runs: literals, top-level constants, and their joins."""

from __future__ import annotations

from typing import NamedTuple

from submilli.lang.syntax import nodes as ast
from submilli.lang.utf16 import from_units
from submilli.packages.analysis.typed import TypedModule
from submilli.packages.outline import Declared
from submilli.packages.tags import UNKNOWN

_MAX_PIECES = 1000  # Constants that join one another can double in length at each step.


class Place(NamedTuple):
    """An expression in one of the Package's modules. Only `local` ones can name a local."""

    module: str
    node: ast.Expr
    local: bool


class Constants:
    def __init__(self, module: TypedModule) -> None:
        self._module = module

    def value(self, argument: ast.Expr, path: tuple[str, ...] = ()) -> object:
        """The value of the argument, or of a property inside it, or `UNKNOWN`."""
        place = Place(self._module.path, argument, local=True)
        for name in path:
            inner = _property(ast.bare_target(place.node), name)
            if inner is None:
                return UNKNOWN
            place = place._replace(node=inner)
        match self._followed(place).node:
            case ast.Literal(value=None | bool() | float() as value):
                return value
            case ast.Unary(operator="-", operand=ast.Literal(value=float(number))):
                return -number
        text, is_whole = self.text_start(place.node)
        return text if is_whole else UNKNOWN

    def text_start(self, argument: ast.Expr) -> tuple[str, bool]:
        """The part of a string that is known from its start, and whether that is all of it."""
        pending: list[Place | str] = [Place(self._module.path, argument, local=True)]
        known: list[str] = []
        for _ in range(_MAX_PIECES):
            if not pending:
                return from_units("".join(known)), True
            piece = pending.pop()
            if isinstance(piece, str):
                known.append(piece)
                continue
            place = self._followed(piece)
            match place.node:
                case ast.Literal(value=str(text)):
                    known.append(text)
                case ast.Binary(operator="+", left=left, right=right):
                    pending += place._replace(node=right), place._replace(node=left)
                case ast.Template(strings=[first, *texts], values=values):
                    for value, text in reversed(list(zip(values, texts, strict=True))):
                        pending += text, place._replace(node=value)
                    pending.append(first)
                case _:
                    break
        return from_units("".join(known)), False

    def _followed(self, place: Place) -> Place:
        """Past casts, and from the name of a top-level constant to its value."""
        for _ in range(_MAX_PIECES):
            node = place.node
            while isinstance(node, ast.Cast | ast.NonNull):
                node = node.value
            place = place._replace(node=node)
            name = node.object if isinstance(node, ast.Member) else node
            if place.local and isinstance(name, ast.Name) and self._module.scopes.declaration(name):
                break
            match self._module.library.outline.resolve(place.module, node):
                case [
                    Declared(
                        module,
                        ast.VariableDeclaration(kind="const"),
                        _,
                        ast.Declarator(target=ast.Name(), value=ast.Expr() as value),
                    )
                ]:
                    place = Place(module, value, local=False)
                case _:
                    break
        return place


def _property(node: ast.Node, name: str) -> ast.Expr | None:
    """Only of an object literal, since anything else may have changed since it was made."""
    if isinstance(node, ast.ObjectLiteral):
        for each in reversed(node.properties):
            if not isinstance(each, ast.Property) or not isinstance(each.key, str):
                break
            if each.key == name:
                return each.value
    return None
