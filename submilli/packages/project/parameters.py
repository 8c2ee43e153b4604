"""Build parameters: the constants of `src/config.ts`, whose values a build can supply."""

from __future__ import annotations

import json
import math
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from submilli.errors import PackageError
from submilli.lang.syntax import nodes as ast
from submilli.lang.syntax.diagnostics import CompileError, Diagnostic
from submilli.lang.syntax.parser import parse
from submilli.lang.syntax.source import Source
from submilli.policy.filters.predicates import DECIMAL
from submilli.suggestions import choices

MODULE = "config"

_TYPES = {str: "string", float: "number", bool: "boolean"}
_FORMS = "write `export declare const name: string;` or `export const name = 3;`"


class _Parameter(NamedTuple):
    name: str
    type: str
    default: str | None
    """As TypeScript."""
    statement: ast.Stmt


def configure(package: str, source: Source | None, values: Mapping[str, str]) -> Source | None:
    """The module with every value written in, on the same lines. Raises `CompileError` too."""
    parameters = list(_parameters(source)) if source else []
    names = [each.name for each in parameters]
    for name in values:
        if name not in names:
            raise PackageError(
                f"{package} has no build parameter `{name}`\n"
                f"help: {choices(name, names, 'parameters')}; "
                f"`install --reset-config {name}` drops a value that the store has kept"
            )
    if source is None:
        return None
    text = source.text
    for name, type, default, statement in reversed(parameters):
        value = _literal(values[name], type) if name in values else default
        if value is None:
            problem = f"takes a {type}" if name in values else "is required"
            form = {"number": "NUMBER", "boolean": "true|false"}.get(type, "VALUE")
            message = f"the build parameter `{name}` of {package} {problem}"
            advice = f"name that Package in the command, and pass --config {name}={form}"
            raise _fault(source, statement, message, advice)
        breaks = "\n" * text.count("\n", statement.start, statement.end)
        written = f"export const {name}: {type} = {value};{breaks}"
        text = text[: statement.start] + written + text[statement.end :]
    return Source(source.name, text)


def _parameters(source: Source) -> Iterator[_Parameter]:
    for statement in parse(source).body:
        match statement:
            case ast.VariableDeclaration(
                kind="const", declarators=[ast.Declarator(target=ast.Name(name=name)) as declarator]
            ) if "export" in statement.modifiers:
                written, value = declarator.type, declarator.value
            case _:
                raise _fault(source, statement, "config.ts holds only build parameters", _FORMS)
        annotation = source.text[written.start : written.end] if written else None
        type = annotation if value is None else _literal_type(value)
        if type is None or type not in _TYPES.values() or annotation not in (None, type):
            message = (
                "a build parameter is a string, finite number or boolean, with a literal default"
            )
            raise _fault(source, declarator, message, _FORMS)
        default = source.text[value.start : value.end] if value else None
        yield _Parameter(name, type, default, statement)


def _literal_type(node: ast.Expr) -> str | None:
    match node:
        case (
            ast.Literal(value=float(n))
            | ast.Unary(operator="-", operand=ast.Literal(value=float(n)))
        ):
            return "number" if math.isfinite(n) else None
        case ast.Literal(value=value):
            return _TYPES.get(type(value))
    return None


def _literal(text: str, type: str) -> str | None:
    if type == "string":
        return json.dumps(text)
    if type == "boolean":
        return text if text in ("true", "false") else None
    return repr(float(text)) if DECIMAL.fullmatch(text) and math.isfinite(float(text)) else None


def _fault(source: Source, node: ast.Node, message: str, advice: str) -> CompileError:
    return CompileError(
        [Diagnostic("build-parameter", source, node.start, node.end, message, advice)]
    )
