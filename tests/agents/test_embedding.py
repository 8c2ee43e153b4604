"""What embedding promises to the host's process and to its type checker."""

import subprocess
import sys

from tests.support import REPOSITORY

HEAVY = "agents asyncio cryptography dulwich httpcore httpx langchain_core mcp pydantic pydantic_ai"

FIRST_RUN = """
import os, signal, sys, threading

def process_state():
    handler = signal.getsignal(signal.SIGINT)
    return sys.getrecursionlimit(), handler, os.getcwd(), dict(os.environ), threading.active_count()

before = process_state()
import submilli

assert [name for name in sys.modules if name.startswith("submilli.")] == []
tools = submilli.Package("@acme/tools", "Tools.")

@tools.function(capability="acme/double")
def double(n: int) -> int:
    return 2 * n

blueprint = submilli.Blueprint.parse('''
name: first
default: allow
packages: ["@acme/tools"]
mcp: {unused: {url: "https://mcp.test/"}}
''')
submilli.Runtime(blueprint, packages=[tools]).run('''
import fs from "submilli:fs";
import session from "submilli:session";
import { double } from "@acme/tools";
function main() { fs.writeText("a", "b"); session.set("n", double(2)) }
''').raise_for_error()
assert process_state() == before
print(*sys.modules)
"""

USER_CODE = """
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
"""


def python(*args):
    done = subprocess.run([sys.executable, *args], cwd=REPOSITORY, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def test_a_first_run_imports_nothing_heavy_and_changes_nothing():
    assert set(python("-c", FIRST_RUN).split()) & set(HEAVY.split()) == set()


def test_a_users_code_passes_strict_type_checking():
    options = ("--strict", "--follow-imports=silent", "--config-file=")
    assert "Success" in python("-m", "mypy", *options, "-c", USER_CODE)


def test_the_manuals_first_example_runs():
    manual = (REPOSITORY / "docs/embedding.md").read_text()
    example = manual.partition("```python\n")[2].partition("```")[0]
    assert python("-c", f"{example}print(result.calls[0].decision)") == "allow\n"
