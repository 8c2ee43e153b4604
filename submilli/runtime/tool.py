"""The tools that a model is given, in a form that any agent framework can wrap."""

from __future__ import annotations

import asyncio
import json
from abc import ABC, abstractmethod
from collections.abc import Mapping
from typing import TYPE_CHECKING, Any, NamedTuple

from submilli.lang.check import ImportRefused
from submilli.packages.visibility import visible
from submilli.runtime.instructions import allowed_declarations, write_instructions

if TYPE_CHECKING:
    from submilli.runtime.result import Result
    from submilli.runtime.runtime import Runtime
    from submilli.runtime.session import Session

Arguments = Mapping[str, object] | str
"""What the model sent: a mapping, or its JSON text."""


class Answer(NamedTuple):
    """`text` goes back to the model. `result` is for the application, if a program was sent."""

    ok: bool
    text: str
    result: Result | None = None


class ModelTool(ABC):
    """A tool with one string parameter. Nothing that a model sends makes a call raise."""

    name: str
    description: str
    _parameter: str
    _parameter_description: str

    def __init__(self, runtime: Runtime) -> None:
        self._runtime = runtime

    @property
    def input_schema(self) -> dict[str, Any]:
        parameter = {"type": "string", "description": self._parameter_description}
        return {
            "type": "object",
            "properties": {self._parameter: parameter},
            "required": [self._parameter],
            "additionalProperties": False,
        }

    def call(self, arguments: Arguments, session: Session | None = None) -> Answer:
        """Answer a tool call in `session`, or else in a session of its own."""
        if session is None:
            with self._runtime.session() as own:
                return self.call(arguments, own)
        text = self._argument(arguments)
        return self._usage() if text is None else self._answer(text, session)

    async def acall(self, arguments: Arguments, session: Session | None = None) -> Answer:
        """Like `call`, without blocking the event loop."""
        if session is None:
            async with self._runtime.session() as own:
                return await self.acall(arguments, own)
        text = self._argument(arguments)
        return self._usage() if text is None else await self._await(text, session)

    @abstractmethod
    def _answer(self, text: str, session: Session) -> Answer: ...

    async def _await(self, text: str, session: Session) -> Answer:
        return await asyncio.to_thread(self._answer, text, session)

    def _argument(self, arguments: Arguments) -> str | None:
        try:
            fields = json.loads(arguments) if isinstance(arguments, str) else arguments
        except (ValueError, RecursionError):
            return None
        text = fields.get(self._parameter) if isinstance(fields, Mapping) else None
        return text if isinstance(text, str) else None

    def _usage(self) -> Answer:
        return Answer(False, f'error: call {self.name} with {{"{self._parameter}": "..."}}')


class Tool(ModelTool):
    """From `Runtime.tool`. Give the model `instructions`, and each of `tools`."""

    description = "Run a TypeScript program in a sandbox, and get what its `main` returns."
    _parameter = "code"
    _parameter_description = "The whole program, with its imports and a `function main()`."

    def __init__(self, runtime: Runtime, name: str, docs_chars: int, result_chars: int) -> None:
        super().__init__(runtime)
        self.name = name
        self._result_chars = result_chars
        docs = _DocsTool(runtime, f"{name}_docs")
        look_up = f"Before you import one of these, read its declarations with `{docs.name}`."
        written = write_instructions(runtime.linker, runtime.limits, docs_chars, look_up)
        self.instructions = written.text
        self.docs: ModelTool | None = None if written.is_complete else docs
        """Reads the declarations that are not in `instructions`, if there are any."""

    @property
    def tools(self) -> list[ModelTool]:
        """This tool and, if it is needed, `docs`."""
        return [self] if self.docs is None else [self, self.docs]

    def _answer(self, text: str, session: Session) -> Answer:
        return self._report(session.run(text))

    async def _await(self, text: str, session: Session) -> Answer:
        return self._report(await session.arun(text))

    def _report(self, result: Result) -> Answer:
        return Answer(result.ok, result.for_model(self._result_chars), result)


class _DocsTool(ModelTool):
    description = "Read the TypeScript declarations of a library that programs can import."
    _parameter = "name"
    _parameter_description = "The name to import, such as submilli:fs."

    def __init__(self, runtime: Runtime, name: str) -> None:
        super().__init__(runtime)
        self.name = name

    def _answer(self, text: str, session: Session) -> Answer:
        libraries = visible(session.linker)
        if text not in libraries:
            return Answer(False, f"error: the name must be one of {', '.join(libraries)}")
        try:
            declarations = allowed_declarations(libraries[text], session.linker.blueprint)
        except ImportRefused as refusal:
            return Answer(False, f"error: {refusal.message}")
        return Answer(True, declarations or "The policy allows none of its functions.")
