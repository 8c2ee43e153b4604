"""What a Python function takes and returns, read once from its hints."""

from __future__ import annotations

import inspect
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from types import NoneType
from typing import Any, get_origin

from attrs import frozen

from submilli.errors import PackageError
from submilli.packages.python.codecs.base import Codec
from submilli.packages.python.codecs.records import Field
from submilli.packages.python.codecs.scalars import VOID
from submilli.packages.python.context import Context
from submilli.packages.python.hints import BadHint, Codecs, Hint, read_hint
from submilli.packages.python.spelling import camel_case

HostFunction = Callable[..., Any]
REQUIRED = inspect.Parameter.empty
_CONTEXT = "<context>"


@frozen
class Parameter:
    field: Field
    """Its `key` is in camel case, as programs and filters have it."""
    default: object
    keyword_only: bool


class Callee:
    """A function of the host, and how to hand it arguments that are keyed in camel case."""

    def __init__(self, package: str, function: HostFunction) -> None:
        self.function = function
        self.definition, bound = _definition(function)
        self.label = f"{package}: `{getattr(self.definition, '__qualname__', function)}`"
        try:
            self._signature = inspect.signature(function)
        except (TypeError, ValueError):
            raise PackageError(f"{self.label} is not a function with a signature") from None
        # What a `partial` has fixed by keyword is not the program's to change.
        self._declared = [p for p in self._signature.parameters.values() if p.name not in bound]
        self.contexts = {p.name for p in self._declared if self._is_context(p)}
        self.visible = [p for p in self._declared if p.name not in self.contexts]
        for parameter in self.visible:
            if parameter.kind in (parameter.VAR_POSITIONAL, parameter.VAR_KEYWORD):
                with self.blaming(f"parameter `{parameter.name}`"):
                    raise BadHint("*args and **kwargs cannot be declared: take a list or a dict")
        keys = {p.name: _CONTEXT if p.name in self.contexts else _key(p) for p in self._declared}
        named = {p.name for p in self._declared if p.kind is p.KEYWORD_ONLY}
        self._positional = [key for name, key in keys.items() if name not in named]
        self._keywords = {name: key for name, key in keys.items() if name in named}

    @property
    def doc(self) -> str:
        return inspect.cleandoc(self.definition.__doc__ or "")

    @property
    def takes_arguments_in_order(self) -> bool:
        return not self.contexts and not self._keywords

    def call(self, arguments: dict[str, Any], context: Context[Any] | None) -> Any:
        values = {**arguments, _CONTEXT: context}
        keywords = {name: values[key] for name, key in self._keywords.items()}
        return self.function(*[values[key] for key in self._positional], **keywords)

    def parameters(self, codecs: Codecs) -> list[Parameter]:
        parameters: dict[str, Parameter] = {}
        for declared in self.visible:
            key = _key(declared)
            with self.blaming(f"parameter `{declared.name}`"):
                if key in parameters:
                    raise BadHint(f"in camel case it is `{key}`, like an earlier one")
                hint = self._hint(declared.annotation)
                optional = declared.default is not REQUIRED
                field = Field(key, key, codecs.of(hint.annotated), optional, hint.doc)
            keyword_only = declared.kind is declared.KEYWORD_ONLY
            parameters[key] = Parameter(field, declared.default, keyword_only)
        return list(parameters.values())

    def result(self, codecs: Codecs) -> Codec:
        with self.blaming("its result"):
            hint = self._hint(self._signature.return_annotation).type
            return VOID if hint is NoneType else codecs.of(hint)

    @contextmanager
    def blaming(self, subject: str) -> Iterator[None]:
        try:
            yield
        except BadHint as error:
            raise PackageError(f"{self.label}, {subject}: {error}") from None

    def _hint(self, annotation: object) -> Hint:
        return read_hint(annotation, self.definition)

    def _is_context(self, parameter: inspect.Parameter) -> bool:
        try:
            hint = self._hint(parameter.annotation).type
        except BadHint:
            # The type of `deps` is never needed, and may be one that only a checker imports.
            written = str(parameter.annotation).partition("[")[0]
            return written.strip("'\"") in ("Context", "submilli.Context")
        return (get_origin(hint) or hint) is Context


def _key(parameter: inspect.Parameter) -> str:
    return camel_case(parameter.name)


def _definition(function: Any) -> tuple[Any, set[str]]:
    """The `def` behind a callable, and the keywords that are already bound."""
    function = inspect.unwrap(function)
    if isinstance(function, partial):
        definition, bound = _definition(function.func)
        return definition, bound | set(function.keywords)
    if inspect.isroutine(function) or inspect.isclass(function) or not callable(function):
        return function, set()
    return inspect.unwrap(type(function).__call__), set()
