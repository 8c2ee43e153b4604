import asyncio
import threading

import pytest

import submilli
from tests.support import open_session, run

BLUEPRINT = """
name: approvals
vfs: per_session
tool_call_timeout: 1s
permissions:
  main:
  - {capability: fs.write, action: allow}
  - {capability: fs.remove, action: ask-human, name: deletions}
"""
SOURCE = """import fs from "submilli:fs";
function main() {
  fs.appendText("log", "before;");
  fs.writeText("target", "");
  try { fs.remove("target", false) } catch (e) { console.log(e.message) }
  fs.appendText("log", "after;");
}"""


async def agree_later(request):
    await asyncio.sleep(0)
    return True


@pytest.mark.parametrize("asynchronous", [False, True])
@pytest.mark.parametrize(
    ("approve", "refusal"),
    [
        (lambda request: True, None),
        (agree_later, None),
        (lambda request: False, "declined"),
        (lambda request: submilli.Deny("not today"), "declined: not today"),
        (lambda request: "yes", "not understood"),
        (lambda request: 1 / 0, "asking for it failed"),
        (None, "nobody can be asked"),
    ],
)
def test_a_run_waits_in_place_and_each_effect_happens_once(approve, refusal, asynchronous):
    with open_session(BLUEPRINT, approve=approve) as session:
        result = asyncio.run(session.arun(SOURCE)) if asynchronous else session.run(SOURCE)
        assert session.files.read_text("log") == "before;after;"
        assert session.files.exists("target") == (refusal is not None)
        assert [refusal in line for line in result.console] == ([True] if refusal else [])


def test_the_approver_sees_the_call_and_its_rule():
    requests = []
    run(SOURCE, BLUEPRINT, approve=requests.append)
    (request,) = requests
    assert (request.approver, request.caller, request.capability) == ("human", "main", "fs.remove")
    assert request.context == {"path": "/target", "recursive": False}
    assert (request.rule.index, request.rule.name) == (1, "deletions")


def test_waiting_for_an_answer_is_not_counted(slow_approver):
    result = run(SOURCE, BLUEPRINT, approve=slow_approver)
    assert (result.ok, result.console) == (True, [])


def test_a_late_answer_is_a_refusal():
    release = threading.Event()
    result = run(SOURCE, BLUEPRINT, approve=lambda request: release.wait())
    release.set()
    assert "no answer came within 1 s" in result.console[0]


def test_a_run_cancelled_while_it_waits_ignores_the_approval():
    def cancel_then_agree(request):
        session.cancel()
        return True

    with open_session(BLUEPRINT, approve=cancel_then_agree) as session:
        assert session.run(SOURCE).error.kind == "cancelled"
        assert session.files.exists("target")


def test_no_catch_swallows_an_interrupt_from_the_approver():
    class Interrupt(BaseException):
        pass

    def interrupt(request):
        raise Interrupt

    with open_session(BLUEPRINT, approve=interrupt) as session:
        with pytest.raises(Interrupt):
            session.run(SOURCE)
        assert session.files.read_text("log") == "before;"
