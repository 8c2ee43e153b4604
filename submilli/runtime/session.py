"""One conversation's programs, with the files and state that they share."""

from __future__ import annotations

import weakref
from collections.abc import Callable
from typing import TYPE_CHECKING, Self

from submilli.lang.syntax.source import Source
from submilli.runtime.execution import Execution
from submilli.runtime.result import Result
from submilli.runtime.workspace import Workspace

if TYPE_CHECKING:
    from submilli.packages.linker import Linker
    from submilli.vfs import Files

PROGRAM_NAME = "main.ts"


def program_source(text: str, name: str) -> Source:
    if not isinstance(text, str):
        raise TypeError(f"a program is a str of TypeScript, not {type(text).__name__}")
    return Source(name, _without_fence(text))


def _without_fence(text: str) -> str:
    """Models wrap code in a Markdown fence. Lines keep the numbers that they were sent with."""
    before, fence, rest = text.partition("```")
    code = rest.rstrip()
    if not fence or before.strip() or not code.endswith("```"):
        return text
    _, newline, code = code.removesuffix("```").partition("\n")
    opening = len(rest) - len(rest.lstrip("`"))
    return before + newline + code.removesuffix("`" * opening) if newline else text


class Session:
    """From `Runtime.session`. Runs take turns, in order, and no error spoils the session.

    Closing it removes its state and temporary files. So does dropping it, or leaving it unused for
    the Blueprint's `idle_timeout`.
    """

    __slots__ = ("__weakref__", "_close", "_workspace")

    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace
        self._close = weakref.finalize(self, workspace.drop)

    def run(
        self,
        source: str,
        *,
        name: str = PROGRAM_NAME,
        on_console: Callable[[str], object] | None = None,
    ) -> Result:
        """Compile and run a program on this thread. Ctrl-C stops it, and is raised as usual.

        `name` is the file name in diagnostics. `on_console` gets each line as it is logged.
        """
        return Execution(self._workspace, program_source(source, name), on_console).perform()

    async def arun(
        self,
        source: str,
        *,
        name: str = PROGRAM_NAME,
        on_console: Callable[[str], object] | None = None,
    ) -> Result:
        """Like `run`, on a thread of its own. `async def` functions are awaited on this loop.

        Cancelling the task cancels the run and the coroutine that it waits for. A function that
        blocks is left behind at the deadline, and its run has no further effect.
        """
        from submilli.runtime.loops import perform

        return await perform(Execution(self._workspace, program_source(source, name), on_console))

    def cancel(self) -> None:
        """End the current run and the queued ones as `cancelled`. Safe from any thread."""
        self._workspace.cancel()

    @property
    def files(self) -> Files:
        """The session's files, for the host to read and write. No rule applies to it."""
        from submilli.vfs import Files

        self._workspace.use()
        return Files(self._workspace.filesystem())

    @property
    def linker(self) -> Linker:
        """What its programs can import, MCP servers that need its secrets included."""
        return self._workspace.compiler.linker

    @property
    def closed(self) -> bool:
        self._workspace.expire_if_idle()
        return self._workspace.ending is not None

    def close(self) -> None:
        """Cancel any unfinished runs and free what the session holds. Harmless to repeat."""
        self._close.detach()
        self._workspace.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self.close()

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *error: object) -> None:
        self.close()
