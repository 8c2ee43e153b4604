"""`create_agent(model, tools=tools(runtime, session=...))`"""

from langchain_core.runnables import RunnableConfig
from langchain_core.tools import StructuredTool, ToolException
from langgraph.errors import GraphBubbleUp

from submilli.integrations._common import SessionChoice, as_tool, choose, full_description
from submilli.packages.python.failures import passing_through
from submilli.runtime.runtime import Runtime
from submilli.runtime.tool import Answer, ModelTool, Tool


def tools(
    runtime: Runtime | Tool, *, session: SessionChoice[RunnableConfig] = None
) -> list[StructuredTool]:
    """The tools, described by their instructions. Pass `runtime.tool(...)` to change its settings.

    `session` is a `Session`, or a function from the `RunnableConfig` to one. Without it, each
    program has a session of its own.
    """
    return [_wrap(each, session) for each in as_tool(runtime).tools]


def _wrap(tool: ModelTool, session: SessionChoice[RunnableConfig]) -> StructuredTool:
    def call(config: RunnableConfig, **arguments: object) -> str:
        # `interrupt()` raises a plain `Exception`, which a program could otherwise catch.
        with passing_through(GraphBubbleUp):
            return _text(tool.call(arguments, choose(session, config)))

    async def acall(config: RunnableConfig, **arguments: object) -> str:
        with passing_through(GraphBubbleUp):
            return _text(await tool.acall(arguments, choose(session, config)))

    return StructuredTool.from_function(
        call,
        coroutine=acall,
        name=tool.name,
        description=full_description(tool),
        args_schema=tool.input_schema,
        handle_tool_error=True,
    )


def _text(answer: Answer) -> str:
    if not answer.ok:
        raise ToolException(answer.text)
    return answer.text
