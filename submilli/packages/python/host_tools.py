"""The Package `@tools`, from `Package.from_schemas`."""

from __future__ import annotations

from collections.abc import Awaitable, Callable, Iterable
from typing import TYPE_CHECKING, Any

from submilli.errors import PackageError
from submilli.packages.library import TOOLS, Library, Linked
from submilli.packages.python import spelling
from submilli.packages.python.failures import (
    RUNTIME_SIGNALS,
    awaited,
    exception_types,
    for_program,
)
from submilli.packages.python.tools import Tool, Toolbox
from submilli.policy.capabilities import PackageFacts
from submilli.stdlib.context import SessionRun

if TYPE_CHECKING:
    from submilli.packages.linker import Linker


class HostTools(Library):
    """`@tools`. Each call is checked as `tools.call`, with the fields `tool` and `args`."""

    def __init__(
        self,
        tools: Iterable[object],
        call: Callable[[str, dict[str, Any]], object],
        passthrough: Iterable[type[BaseException]] = (),
    ) -> None:
        super().__init__(TOOLS, "The host's own tools.")
        if not callable(call):
            raise PackageError("`call` must be a function of a tool's name and its arguments")
        self._call = call
        self._passing = exception_types(passthrough)
        self._toolbox = Toolbox(map(Tool, tools))
        functions = self._toolbox.functions
        for tool in self._toolbox.displaced:
            if any(other.name == tool.name for other in functions.values()):
                raise PackageError(f"two tools are called {tool.name!r}")
            functions[spelling.unused(spelling.identifier(tool.name), functions)] = tool

    def facts(self) -> PackageFacts:
        return PackageFacts(self.name)

    def declarations(self) -> str:
        return self._toolbox.declarations(self.description)

    def compile(self, linker: Linker) -> Linked:
        return self._toolbox.link(self.name, self.description, self._perform)

    def _perform(self, run: SessionRun, tool: Tool, args: dict[str, Any]) -> object:
        run.check("tools.call", tool=tool.name, args=args)
        label = f"{self.name}.{tool.name}"
        try:
            result = self._call(tool.name, args)
            return awaited(run, label, result) if isinstance(result, Awaitable) else result
        except RUNTIME_SIGNALS:
            raise
        except BaseException as error:
            raise for_program(run, label, error, self._passing) from None
