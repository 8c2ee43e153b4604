"""`Agent(model, toolsets=[toolset(runtime, session=...)])`"""

from typing import Any

from pydantic_ai import ApprovalRequired, CallDeferred, FunctionToolset, RunContext, ToolFailed
from pydantic_ai import Tool as AgentTool

from submilli.integrations._common import SessionChoice, as_tool, choose
from submilli.packages.python.failures import passing_through
from submilli.runtime.runtime import Runtime
from submilli.runtime.tool import ModelTool, Tool


def toolset(
    runtime: Runtime | Tool, *, session: SessionChoice[RunContext[Any]] = None
) -> FunctionToolset[Any]:
    """The tools, with their instructions. Pass `runtime.tool(...)` to change its settings.

    `session` is a `Session`, or a function from the `RunContext` to one. Without it, each program
    has a session of its own.
    """
    tool = as_tool(runtime)
    wrapped = [_wrap(each, session) for each in tool.tools]
    return FunctionToolset(wrapped, instructions=tool.instructions)


def _wrap(tool: ModelTool, session: SessionChoice[RunContext[Any]]) -> AgentTool[Any]:
    async def call(context: RunContext[Any], /, **arguments: object) -> str:
        with passing_through(ApprovalRequired, CallDeferred):
            answer = await tool.acall(arguments, choose(session, context))
        if not answer.ok:
            raise ToolFailed(answer.text)  # A second `ModelRetry` would abort the agent.
        return answer.text

    return AgentTool.from_schema(
        call, tool.name, tool.description, tool.input_schema, takes_ctx=True, sequential=True
    )
