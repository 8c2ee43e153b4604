"""The tools that run a program and recall its result."""

from __future__ import annotations

from mcp import MCPError, types
from pydantic import Field

from submilli.integrations.mcp import discovery
from submilli.integrations.mcp.tools import Nothing, Parameters, Reply, ServedTool
from submilli.lang.syntax.diagnostics import Diagnostic
from submilli.runtime.instructions import write_instructions
from submilli.runtime.reports import describe_calls
from submilli.runtime.result import Result, RunError
from submilli.runtime.runtime import Runtime
from submilli.runtime.session import Session

_LOOK_UP = (
    f"Before you import one of these, read its declarations with `{discovery.PACKAGE_DOCS}`. "
    f"`{discovery.PACKAGE_SEARCH}` searches them. `{discovery.BUILTIN_LIST}` and "
    f"`{discovery.BUILTIN_DOCS}` describe the globals."
)


class Execute(Parameters):
    code: str = Field(description="The whole program, with its imports and a `function main()`.")


def program_tools(runtime: Runtime, session: Session) -> list[ServedTool]:
    latest: Result | None = None

    async def execute(given: Execute) -> Reply:
        nonlocal latest
        latest = result = await session.arun(given.code, name="<execute>")
        return _outcome(result, with_console=not result.ok)

    async def last_run(given: Nothing) -> Reply:
        if latest is None:
            raise MCPError(types.INVALID_REQUEST, "no program has run in this session yet")
        return _outcome(latest, with_console=True)

    instructions = write_instructions(session.linker, runtime.limits, 0, _LOOK_UP).text
    recall = "The result of the latest program, with everything that it logged."
    return [
        ServedTool(
            "submilli__typescript__execute", instructions, Execute, execute, read_only=False
        ),
        ServedTool("submilli__typescript__last_run", recall, Nothing, last_run),
    ]


def _outcome(result: Result, with_console: bool) -> Reply:
    return {
        "result": result.text,
        "console": result.console if with_console else [],
        "error": result.error and _error(result, result.error),
    }


def _error(result: Result, error: RunError) -> Reply:
    message = "\n\n".join(filter(None, [str(error), describe_calls(result)]))
    described: dict[str, object] = {"kind": error.kind, "message": message}
    if error.kind == "compile_error":
        described["diagnostics"] = list(map(_diagnostic, error.diagnostics))
    if error.kind == "permission_denied":
        described |= {
            "caller": error.caller,
            "capability": error.capability,
            "source": error.source,
        }
    return described


def _diagnostic(found: Diagnostic) -> Reply:
    notes = [*filter(None, [found.help]), *found.notes]
    place = {"severity": found.severity, "line": found.line, "column": found.column}
    return {**place, "message": found.message, **({"notes": notes} if notes else {})}
