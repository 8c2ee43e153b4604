"""An OpenAI Agents agent that writes programs. Needs the extra `openai-agents`, and no key.

The model is scripted. For a real one, pass its name to `Agent`.
"""

from agents import Agent, RunConfig, Runner
from agents.testing import ScriptedModel, assistant_message, function_call

import submilli
from submilli.integrations.openai_agents import tools

runtime = submilli.Runtime()  # The default Blueprint allows the session's own files.

PROGRAM = """import fs from "submilli:fs";
function main() {
  const cents = [...fs.lines("orders.csv")].slice(1).map(row => Number(row.split(",")[1]));
  fs.writeText("total.txt", `${cents.reduce((sum, each) => sum + each, 0)} cents`);
}"""
model = ScriptedModel(
    [
        [function_call("run_typescript", {"code": PROGRAM}, call_id="1")],
        [assistant_message("The total is in total.txt.")],
    ]
)
agent = Agent[submilli.Session](
    name="Accountant", model=model, tools=tools(runtime, session=lambda call: call.context)
)

with runtime.session() as session:
    session.files.write_text("orders.csv", "id,cents\na,1200\nb,3400\n")
    config = RunConfig(tracing_disabled=True)
    answer = Runner.run_sync(agent, "Add up orders.csv.", context=session, run_config=config)
    print(answer.final_output, session.files.read_text("total.txt"))
