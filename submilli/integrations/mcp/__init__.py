"""One session as an MCP server. The host fixes its Blueprint, variables and secrets."""

from __future__ import annotations

import asyncio
from importlib.metadata import version
from typing import Any

import anyio
from mcp import MCPError, types
from mcp.server.lowlevel import Server
from mcp.server.stdio import stdio_server

from submilli.integrations.mcp.discovery import discovery_tools
from submilli.integrations.mcp.files import file_tools
from submilli.integrations.mcp.programs import program_tools
from submilli.runtime.runtime import Runtime
from submilli.runtime.session import Session
from submilli.threads import in_background


def server(runtime: Runtime, session: Session) -> Server[Any]:
    """Every client of this server shares `session`."""
    offered = [*program_tools(runtime, session), *discovery_tools(session), *file_tools(session)]
    tools = {tool.name: tool for tool in offered}

    async def list_tools(context: object, params: object) -> types.ListToolsResult:
        return types.ListToolsResult(tools=[tool.listing() for tool in offered])

    async def call_tool(context: object, call: types.CallToolRequestParams) -> types.CallToolResult:
        if call.name not in tools:
            raise MCPError(types.INVALID_PARAMS, f"there is no tool {call.name!r}")
        return await tools[call.name].call(call.arguments or {})

    return Server(
        "submilli",
        version=version("submilli-embedded"),
        on_list_tools=list_tools,
        on_call_tool=call_tool,
    )


class _AbandonableFile(anyio.AsyncFile[str]):
    """The SDK's own reader would hold up Ctrl-C until the next line came."""

    async def readline(self) -> str:
        return await asyncio.shield(asyncio.wrap_future(in_background(self.wrapped.readline)))


def serve_stdio(runtime: Runtime, session: Session) -> None:
    """Serve over standard input and output, until the client closes them."""

    async def serve() -> None:
        served = server(runtime, session)
        # Not `sys.stdin`: Python's exit aborts if a thread still waits inside that.
        stdin = _AbandonableFile(open(0, encoding="utf-8", errors="replace", closefd=False))  # noqa: SIM115
        async with stdio_server(stdin) as (incoming, outgoing):
            await served.run(incoming, outgoing, served.create_initialization_options())

    asyncio.run(serve())
