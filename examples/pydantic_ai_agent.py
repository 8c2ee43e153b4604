"""A pydantic-ai agent that writes programs. Needs the extra `pydantic-ai`, and no key.

The model is scripted. For a real one, pass its name to `Agent`.
"""

from pydantic_ai import Agent, ModelMessage, ModelResponse, TextPart, ToolCallPart, ToolReturnPart
from pydantic_ai.models.function import AgentInfo, FunctionModel

import submilli
from submilli.integrations.pydantic_ai import toolset

shop = submilli.Package("@acme/shop", "A customer's orders.")


@shop.function(capability="acme.com/orders.read")
def order_totals(customer_id: str) -> list[int]:
    """Each order's total, in cents."""
    return [1200, 3400]


blueprint = submilli.Blueprint.parse("""
name: support
packages: ["@acme/shop"]
variables: {customer: {required: true}}
permissions:
  main:
  - capability: acme.com/orders.read
    filter: customerId == ${vars.customer}
    action: allow
""")
runtime = submilli.Runtime(blueprint, packages=[shop])

PROGRAM = """import { orderTotals } from "@acme/shop";
function main() { return orderTotals("cus_ada").reduce((sum, cents) => sum + cents, 0) }"""


def scripted(messages: list[ModelMessage], info: AgentInfo) -> ModelResponse:
    latest = messages[-1].parts[-1]
    if isinstance(latest, ToolReturnPart):
        return ModelResponse([TextPart(f"You have spent {latest.content} cents.")])
    return ModelResponse([ToolCallPart("run_typescript", {"code": PROGRAM})])


agent = Agent(
    FunctionModel(scripted),
    deps_type=submilli.Session,
    toolsets=[toolset(runtime, session=lambda context: context.deps)],
)

with runtime.session(variables={"customer": "cus_ada"}) as session:
    print(agent.run_sync("How much have I spent?", deps=session).output)
