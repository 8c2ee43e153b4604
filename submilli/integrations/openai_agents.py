"""`Agent(name=..., tools=tools(runtime, session=...))`"""

from typing import Any

from agents import FunctionTool
from agents import Tool as AgentTool
from agents.tool_context import ToolContext

from submilli.integrations._common import SessionChoice, as_tool, choose, full_description
from submilli.runtime.runtime import Runtime
from submilli.runtime.tool import ModelTool, Tool


def tools(
    runtime: Runtime | Tool, *, session: SessionChoice[ToolContext[Any]] = None
) -> list[AgentTool]:
    """The tools, described by their instructions. Pass `runtime.tool(...)` to change its settings.

    `session` is a `Session`, or a function from the `ToolContext` to one. Without it, each program
    has a session of its own. Calls that arrive together take turns in their session.
    """
    return [_wrap(each, session) for each in as_tool(runtime).tools]


def _wrap(tool: ModelTool, session: SessionChoice[ToolContext[Any]]) -> FunctionTool:
    async def call(context: ToolContext[Any], arguments: str) -> str:
        return (await tool.acall(arguments, choose(session, context))).text

    return FunctionTool(tool.name, full_description(tool), tool.input_schema, call)
