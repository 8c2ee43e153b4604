"""A served tool. A model's mistake is a reply, since some frameworks abort on a JSON-RPC error."""

from __future__ import annotations

import json
from collections.abc import Awaitable, Callable, Mapping
from typing import Any, NamedTuple

from mcp import types
from pydantic import BaseModel, ConfigDict, ValidationError

from submilli.lang.utf16 import from_units

Reply = Mapping[str, object] | str


class Parameters(BaseModel):
    model_config = ConfigDict(extra="forbid")


class Nothing(BaseModel):
    pass


class ToolFailure(Exception):
    def __init__(self, kind: str, message: str) -> None:
        super().__init__(message)
        self.kind = kind


class ServedTool(NamedTuple):
    name: str
    description: str
    parameters: type[BaseModel]
    answer: Callable[[Any], Awaitable[Reply]]
    read_only: bool = True

    def listing(self) -> types.Tool:
        return types.Tool(
            name=self.name,
            description=self.description,
            input_schema=self.parameters.model_json_schema(),
            annotations=types.ToolAnnotations(read_only_hint=self.read_only),
        )

    async def call(self, arguments: Mapping[str, object]) -> types.CallToolResult:
        try:
            return _result(await self.answer(self._read(arguments)))
        except ToolFailure as failure:
            return _result({"error": {"kind": failure.kind, "message": str(failure)}}, failed=True)

    def _read(self, arguments: Mapping[str, object]) -> BaseModel:
        try:
            return self.parameters.model_validate(arguments)
        except ValidationError as error:
            faults = (f"{each['loc'][0]}: {each['msg']}" for each in error.errors())
            raise ToolFailure("invalid_arguments", "; ".join(faults)) from None


def _result(reply: Reply, failed: bool = False) -> types.CallToolResult:
    if isinstance(reply, str):
        return types.CallToolResult(content=[types.TextContent(text=reply)])
    text = from_units(json.dumps(reply, ensure_ascii=False))  # A lone surrogate cannot be sent.
    return types.CallToolResult(
        content=[types.TextContent(text=text)], structured_content=json.loads(text), is_error=failed
    )
