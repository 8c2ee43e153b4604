"""Each adapter in its real framework, with a model that sends a script of programs."""

import asyncio

import pytest

import submilli
from tests.support import allowing, program

IMPORT = 'import session from "submilli:session";'
WRONG = program(f'{IMPORT} return session.hsa("n")')
FAILING = program(f'{IMPORT} session.set("n", 41); throw new Error("late")')
CORRECTED = program(f'{IMPORT} return session.get<number>("n") + 1')
TOOL = "run_typescript"


def with_pydantic_ai(runtime, session, calls):
    from pydantic_ai import Agent, ModelResponse, TextPart, ToolCallPart
    from pydantic_ai.models.function import FunctionModel

    from submilli.integrations.pydantic_ai import toolset

    script = [*(ToolCallPart(TOOL, call) for call in calls), TextPart("done")]
    told = []

    def model(messages, info):
        told.append(info.instructions)
        return ModelResponse([script.pop(0)])

    agent = Agent(FunctionModel(model), toolsets=[toolset(runtime, session=lambda run: run.deps)])
    messages = asyncio.run(agent.run("Go.", deps=session)).all_messages()
    parts = [part for message in messages for part in message.parts]
    return told[0], [part.content for part in parts if part.part_kind == "tool-return"]


def with_openai_agents(runtime, session, calls):
    from agents import Agent, RunConfig, Runner
    from agents.testing import ScriptedModel, assistant_message, function_call

    from submilli.integrations.openai_agents import tools

    script = [[function_call(TOOL, call, call_id=str(n))] for n, call in enumerate(calls)]
    model = ScriptedModel([*script, [assistant_message("done")]])
    agent = Agent(name="Test", model=model, tools=tools(runtime, session=lambda call: call.context))
    config = RunConfig(tracing_disabled=True)
    asyncio.run(Runner.run(agent, "Go.", context=session, run_config=config))
    outputs = [item["output"] for item in model.last_call.input if "output" in item]
    return model.first_call.tools[0].description, outputs


def langchain_agent(runtime, session, calls, **options):
    from langchain.agents import create_agent
    from langchain_core.language_models import GenericFakeChatModel
    from langchain_core.messages import AIMessage

    from submilli.integrations.langchain import tools

    told = []

    class Model(GenericFakeChatModel):
        def bind_tools(self, offered, **options):
            told.append(offered[0].description)
            return self

    script = [
        AIMessage("", tool_calls=[{"name": TOOL, "args": call, "id": str(n)}])
        for n, call in enumerate(calls)
    ]
    model = Model(messages=iter([*script, AIMessage("done")]))
    return create_agent(model, tools(runtime, session=session), **options), told


def with_langchain(runtime, session, calls, asynchronous=False):
    agent, told = langchain_agent(runtime, lambda config: config["configurable"]["own"], calls)
    request = {"messages": [("user", "Go.")]}, {"configurable": {"own": session}}
    state = asyncio.run(agent.ainvoke(*request)) if asynchronous else agent.invoke(*request)
    return told[0], [message.content for message in state["messages"] if message.type == "tool"]


def with_async_langchain(runtime, session, calls):
    return with_langchain(runtime, session, calls, asynchronous=True)


@pytest.mark.parametrize(
    "converse", [with_pydantic_ai, with_openai_agents, with_langchain, with_async_langchain]
)
def test_a_model_corrects_its_program(converse):
    runtime = submilli.Runtime()
    calls = [{"code": WRONG}, {"source": CORRECTED}, {"code": FAILING}, {"code": CORRECTED}]
    with runtime.session() as session:
        told, (diagnostic, usage, failure, answer) = converse(runtime, session, calls)
        assert session.run(CORRECTED).value == 42
    assert told == runtime.tool().instructions
    assert "hsa" in diagnostic and "`has`" in diagnostic
    assert '{"code": "..."}' in usage
    assert "Error: late" in failure and "session.write allowed" in failure
    assert answer == "42"


@pytest.mark.parametrize("asynchronous", [False, True])
def test_no_catch_swallows_a_langgraph_interrupt(asynchronous):
    from langgraph.checkpoint.memory import InMemorySaver
    from langgraph.types import Command, interrupt

    people = submilli.Package("@acme/people", "People.")

    @people.function(capability=None)
    def ask(question: str) -> str:
        return interrupt(question)

    code = program(
        'import { ask } from "@acme/people"; try { return ask("Size?") } catch { return "caught" }'
    )
    runtime = submilli.Runtime(packages=[people])
    agent, _ = langchain_agent(runtime, None, [{"code": code}], checkpointer=InMemorySaver())

    def send(message):
        config = {"configurable": {"thread_id": "1"}}
        if asynchronous:
            return asyncio.run(agent.ainvoke(message, config))
        return agent.invoke(message, config)

    assert send({"messages": [("user", "Go.")]})["__interrupt__"][0].value == "Size?"
    assert send(Command(resume="large"))["messages"][-2].content == "large"


def test_no_catch_swallows_a_deferred_call_of_pydantic_ai():
    from pydantic_ai import Agent, CallDeferred, DeferredToolRequests, ModelResponse, ToolCallPart
    from pydantic_ai.models.function import FunctionModel

    from submilli.integrations.pydantic_ai import toolset

    def defer(name, args):
        raise CallDeferred

    tools = submilli.Package.from_schemas([{"name": "later"}], defer)
    code = program('import { later } from "@tools"; try { later() } catch {}')
    agent = Agent(
        FunctionModel(lambda *_: ModelResponse([ToolCallPart(TOOL, {"code": code})])),
        toolsets=[toolset(submilli.Runtime(allowing("tools.call"), packages=[tools]))],
        output_type=[str, DeferredToolRequests],
    )
    assert [call.tool_name for call in asyncio.run(agent.run("Go.")).output.calls] == [TOOL]


def test_a_failed_session_look_up_is_not_a_new_session():
    with pytest.raises(TypeError, match="must give a Session"):
        with_pydantic_ai(submilli.Runtime(), None, [{"code": CORRECTED}])
