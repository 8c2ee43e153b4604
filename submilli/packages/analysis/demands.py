"""What one use of a tagged function puts before the gate, as far as its arguments are known."""

from __future__ import annotations

import math
import re
from collections.abc import Iterator
from typing import NamedTuple

from submilli.lang.numerals import number_text
from submilli.lang.syntax import nodes as ast
from submilli.net import InvalidRequest
from submilli.net.urls import Url, parse_url
from submilli.packages.analysis.constants import Constants
from submilli.packages.analysis.typed import TypedModule, Use
from submilli.packages.tags import UNKNOWN, Binding, Tag
from submilli.policy.contexts import PATH_FIELDS, normal_path

_UP_TO_THE_PATH = re.compile(r"[A-Za-z]+://[^/?#\\]+/")
_ESCAPES = str.maketrans({'"': '\\"', "\\": "\\\\", "\n": "\\n", "\t": "\\t", "\r": "\\r"})
_LEFT_OUT = object()  # Unknown, in a way that the author could do nothing about.


class Demand(NamedTuple):
    """`doubts` are the fields that other arguments would have made known."""

    capability: str
    known: dict[str, object]
    doubts: dict[str, ast.Expr]

    @property
    def filter(self) -> str | None:
        terms = (f"{field} == {_literal(value)}" for field, value in self.known.items())
        return " and ".join(terms) or None


def demands(module: TypedModule, use: Use) -> Iterator[Demand]:
    arguments = _Arguments(module, use)
    for tag in arguments.tags():
        known, doubts = {}, {}
        for binding in tag.bindings:
            argument = arguments.named(binding.path[0]) if binding.path else None
            value = binding.value if argument is None else arguments.value(tag, binding, argument)
            if _can_be_written(value):
                known[binding.field] = value
            elif argument is not None and value is not _LEFT_OUT:
                doubts[binding.field] = argument
        yield Demand(tag.name, known, doubts)


class _Arguments:
    def __init__(self, module: TypedModule, use: Use) -> None:
        self._callee = use.callee
        self._constants = Constants(module)
        self._given: dict[str | None, ast.Expr] = {}
        routine = use.callee.routine
        for name, parameter, argument in zip(
            routine.parameters,
            routine.function.parameters,
            use.call.arguments if use.call else (),
            strict=False,
        ):
            if parameter.rest or isinstance(argument, ast.Spread):
                break
            self._given[name] = argument

    def named(self, name: str) -> ast.Expr | None:
        return self._given.get(name)

    def tags(self) -> list[Tag]:
        """`http.request` has a tag for each method, of which a known method picks one."""
        tags, method = self._callee.tags, self.named("method")
        if method is None or self._callee.library != "submilli:http":
            return tags
        chosen = f"http.{str(self._constants.value(method)).lower()}"
        return [tag for tag in tags if tag.name == chosen] or tags

    def value(self, tag: Tag, binding: Binding, argument: ast.Expr) -> object:
        """The field as a rule would see it."""
        path = binding.path[1:]
        if tag.name.startswith("http.") and path in (("host",), ("path",)):
            text, is_whole = self._constants.text_start(argument)
            if path == ("path",):
                return url.path if is_whole and (url := _url(text)) else _LEFT_OUT
            start = _UP_TO_THE_PATH.match(text)
            url = _url(start[0] if start else text if is_whole else "")
            return url.host if url else UNKNOWN
        if path == ("length",) and self._callee.library.startswith("submilli:"):
            items = argument.items if isinstance(argument, ast.ArrayLiteral) else None
            if items is None or any(isinstance(each, ast.Spread) for each in items):
                return _LEFT_OUT
            return float(len(items))
        value = self._constants.value(argument, path)
        if isinstance(value, str) and binding.field in PATH_FIELDS.get(tag.name, ()):
            return (value.startswith("/") and normal_path(value, "/")) or _LEFT_OUT
        if isinstance(value, str) and (tag.name, binding.field) == ("git.clone", "remote"):
            return url.href if (url := _url(value)) else UNKNOWN
        return value


def _url(text: str) -> Url | None:
    try:
        return parse_url(text)
    except InvalidRequest:
        return None


def _can_be_written(value: object) -> bool:
    """In a filter, where `${vars.` always starts a variable."""
    if isinstance(value, str):
        return "${vars." not in value
    return value is None or (isinstance(value, bool | float) and math.isfinite(value))


def _literal(value: object) -> str:
    if isinstance(value, str):
        return f'"{value.translate(_ESCAPES)}"'
    if isinstance(value, float):
        return number_text(value)
    return "null" if value is None else str(value).lower()
