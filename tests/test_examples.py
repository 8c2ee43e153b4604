import os
import re
import subprocess
import sys

import pytest

from tests.support import REPOSITORY


def output_of(name, typed=""):
    command = [sys.executable, REPOSITORY / "examples" / f"{name}.py"]
    done = subprocess.run(
        command, env={"PATH": os.environ["PATH"]}, input=typed, capture_output=True, text=True
    )
    assert done.returncode == 0, done.stderr
    return done.stdout


@pytest.mark.parametrize(
    "name", ["pydantic_ai_agent", "openai_agents_agent", "langchain_agent", "mcp_client"]
)
def test_each_framework_runs_without_a_key(name):
    assert "4600 cents" in output_of(name)


@pytest.mark.parametrize(("typed", "outcome"), [("y\n", "refunded $240.00"), ("\n", "not allowed")])
def test_the_support_agent_asks_only_about_the_large_refund(typed, outcome):
    assert output_of("support_agent", typed).splitlines()[:4] == [
        "Refund 24000 cents for A-2? [y/N] A-1: refunded $18.00",
        f"A-2: {outcome}",
        "A-3: not allowed",
        "B-1: There is no order B-1.",
    ]


def test_the_triage_job_reports_each_ticket_by_urgency():
    assert output_of("triage_job").splitlines() == [
        "## high",
        "- 101: Checkout is down, and nobody can pay",
        "- 104: Login is down",
        "",
        "## low",
        "- 102: I was charged twice",
        '- 103: The "Save" button is the wrong colour',
    ]


def test_the_coding_agent_commits_a_rename():
    found, _, patch = output_of("coding_agent").partition("diff --git")
    assert "/repo/client.py:1: def fetch_usr(id):" in found
    assert re.findall(r"(?m)^\+(\w.*)", patch) == [
        "from client import fetch_user",
        "print(fetch_user(1))",
        "def fetch_user(id):",
    ]
