"""A LangChain agent that writes programs. Needs the extra `langchain`, and no key.

The model is scripted. For a real one, pass its name to `create_agent`.
"""

from typing import Any, Self

from langchain.agents import create_agent
from langchain_core.language_models import GenericFakeChatModel
from langchain_core.messages import AIMessage

import submilli
from submilli.integrations.langchain import tools

runtime = submilli.Runtime()  # The default Blueprint allows the session's own state.

PROGRAM = """import session from "submilli:session";
function main() {
  session.set("cents", (session.get<number | null>("cents") ?? 0) + 2300);
  return `${session.get<number>("cents")} cents`;
}"""


class ScriptedModel(GenericFakeChatModel):
    def bind_tools(self, *tools: Any, **options: Any) -> Self:
        return self


call = {"name": "run_typescript", "args": {"code": PROGRAM}, "id": "1"}
script = [AIMessage("", tool_calls=[call]), AIMessage("Noted.")] * 2

with runtime.session() as session:
    sessions = {"ada": session}  # One for each conversation.
    agent = create_agent(
        ScriptedModel(messages=iter(script)),
        tools(runtime, session=lambda config: sessions[config["configurable"]["thread_id"]]),
    )
    for _ in range(2):
        state = agent.invoke(
            {"messages": [{"role": "user", "content": "I spent 23 dollars."}]},
            {"configurable": {"thread_id": "ada"}},
        )
        print("The program returned", state["messages"][-2].content)
