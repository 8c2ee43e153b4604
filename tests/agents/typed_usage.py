"""A user's code, which `mypy --strict` checks. Each ignored line must be an error."""

from pathlib import Path
from typing import TypedDict, assert_type

import submilli


class Facts(TypedDict):
    tier: str


def look_up(customer: str) -> Facts:
    return {"tier": "gold"}


billing = submilli.Package("@acme/billing", "Credits.")


@billing.function(capability="acme/credit", facts=look_up)
def credit(context: submilli.Context[list[int]], customer: str, cents: int) -> int:
    context.deps.append(cents)
    return cents


async def approve(request: submilli.ApprovalRequest) -> bool | submilli.Deny:
    return request.capability == "acme/credit" or submilli.Deny("no")


runtime = submilli.Runtime(
    submilli.Blueprint.load(Path("blueprint.yaml")),
    packages=[billing],
    limits=submilli.Limits(fuel=1000, timeout=0.5),
    volumes={"data": submilli.Volume("data", access="read_only")},
    secret_store={"key": "value"},
    network=submilli.Network(allow_ip=["10.0.0.0/8"]),
    audit=submilli.JsonLinesSink("audit.jsonl"),
)


async def serve(state: dict[str, str]) -> None:
    async with runtime.session(variables={"a": "b"}, approve=approve, state=state) as session:
        session.files.write_text("in.csv", "")
        result = await session.arun("")
        assert_type(result.text, str | None)
        assert_type(runtime.tool().call({"code": ""}, session).text, str)
        if result.error is not None and result.error.kind == "timeout":
            assert_type([call.capability for call in result.calls], list[str])


def misuse(context: submilli.Context[list[int]]) -> None:
    credit(context, "ada", "12")  # type: ignore[arg-type]
    submilli.Runtim()  # type: ignore[attr-defined]
    runtime.run("", variable={})  # type: ignore[call-arg]
