"""Tools that are described by JSON Schema, as functions. `@tools` and `@mcp/*` are made of them."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from functools import cached_property
from typing import Any

from submilli.errors import PackageError
from submilli.lang.check import shapes
from submilli.lang.interpret import casts
from submilli.lang.values.classes import Native
from submilli.lang.values.errors import describe, type_error
from submilli.lang.values.hostdata import to_guest, to_host
from submilli.lang.values.model import UNDEFINED, Value
from submilli.packages.library import Linked
from submilli.packages.python import spelling
from submilli.packages.python.failures import (
    bad_result,
)
from submilli.packages.python.library import link_natives
from submilli.packages.python.schemas import SchemaType
from submilli.stdlib.context import SessionRun
from submilli.stdlib.module import CALL_FUEL

Perform = Callable[[SessionRun, "Tool", dict[str, Any]], object]
"""Asks the gate about these arguments, calls the tool with them, and gives its JSON data."""


class Tool:
    """Read from a mapping or an object, as MCP, Anthropic or OpenAI describe a tool."""

    def __init__(self, described: object) -> None:
        inner = _read(described, "function")
        described = inner if isinstance(inner, Mapping) else described
        name = _read(described, "name")
        if not isinstance(name, str) or not name:
            raise PackageError("each tool needs a `name`, and may have a schema in `input_schema`")
        self.name = name
        self.description = str(_read(described, "description") or "")
        self._input = _read(described, "input_schema", "inputSchema", "parameters") or {}
        self._output = _read(described, "output_schema", "outputSchema")
        if not isinstance(self._input, Mapping):
            raise PackageError(f"the input schema of the tool {name!r} must be a JSON object")

    @cached_property
    def arguments(self) -> SchemaType | None:
        """`None` if it takes none."""
        takes_some = ("properties", "$ref", "anyOf", "oneOf", "allOf", "additionalProperties")
        return SchemaType(self._input) if any(map(self._input.get, takes_some)) else None

    @cached_property
    def result(self) -> SchemaType | None:
        """`None` if it is `unknown`."""
        mapped = SchemaType(self._output)
        return mapped if mapped.is_complete else None

    def declaration(self, function: str) -> str:
        notes = [] if function == self.name else [f"The tool {spelling.literal(self.name)}."]
        if self.result is not None:
            notes.append("The result is typed.")
        elif self._output is None:
            notes.append("Give the result a type with `as T`: the tool has no output schema.")
        else:
            notes.append("Give the result a type with `as T`: its schema has no TypeScript type.")
        comment = spelling.doc_comment(f"{self.description.strip()}\n{' '.join(notes)}")
        result = "unknown" if self.result is None else self.result.declared
        return f"{comment}export function {function}({self._parameter()}): {result};"

    def _parameter(self) -> str:
        if self.arguments is None:
            return ""
        shape = self.arguments.shape
        if isinstance(shape, shapes.Anything):
            return "args?: Record<string, unknown>"
        optional = isinstance(shape, shapes.ObjectOf) and all(f.optional for f in shape.fields)
        return f"args{'?' if optional else ''}: {self.arguments.declared}"

    def native(self, label: str, perform: Perform) -> Native:
        def call(run: SessionRun, args: Value = UNDEFINED) -> Value:
            run.meter.spend(CALL_FUEL)
            data = perform(run, self, self._decode(run, label, args))
            try:
                result = to_guest(run, data)
            except ValueError as error:
                raise bad_result(run, label, str(error), data) from None
            if self.result is not None:
                casts.check(run, result, self.result.shape, f"{label}: result")
            return result

        return call

    def _decode(self, run: SessionRun, label: str, args: Value) -> dict[str, Any]:
        if self.arguments is None:
            return {}
        data = {} if args is UNDEFINED else to_host(run, args)
        if not isinstance(data, dict):
            raise type_error(f"{label}: args: expected an object, found {describe(args)}")
        # The copy is what the tool gets: a getter or `toJSON` could make the original look right.
        casts.check(run, to_guest(run, data), self.arguments.shape, f"{label}: args")
        return data


def _read(described: Any, *spellings: str) -> Any:
    is_mapping = isinstance(described, Mapping)
    found = (described.get(n) if is_mapping else getattr(described, n, None) for n in spellings)
    return next((value for value in found if value is not None), None)


class Toolbox:
    """Tools by the name of their function. A tool whose name needs no change always keeps it."""

    def __init__(self, tools: Iterable[Tool]) -> None:
        self.functions: dict[str, Tool] = {}
        self.displaced: list[Tool] = []
        """Those that were left out, because another tool has their function's name."""
        for tool in sorted(tools, key=lambda t: (spelling.identifier(t.name) != t.name, t.name)):
            if self.functions.setdefault(spelling.identifier(tool.name), tool) is not tool:
                self.displaced.append(tool)

    def declarations(self, description: str) -> str:
        functions = sorted(self.functions.items())
        return spelling.module(description, (tool.declaration(name) for name, tool in functions))

    def link(self, package: str, description: str, perform: Perform) -> Linked:
        natives = {
            name: tool.native(f"{package}.{tool.name}", perform)
            for name, tool in self.functions.items()
        }
        return link_natives(package, self.declarations(description), natives)
