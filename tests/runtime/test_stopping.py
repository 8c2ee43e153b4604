"""Limits, `cancel()` and Ctrl-C end a run past every handler, and spare the session."""

import signal
import sys
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

import submilli
from tests.support import open_session, program

LOOK = program('import session from "submilli:session"; return session.has("handled")')


def guarded(statement):
    return f"""import session from "submilli:session";
function dive(n: number): number {{ return dive(n + 1) + 1 }}
function main() {{
  console.log("started");
  try {{
    {statement}
  }} catch (e) {{ session.set("handled", 1) }} finally {{ session.set("handled", 1) }}
}}"""


SPIN = guarded("while (true) {}")


@pytest.mark.parametrize(
    ("limit", "statement", "kind", "line"),
    [
        ({"fuel": 50_000}, "while (true) {}", "fuel_exhausted", 6),
        ({"timeout": 0.3}, "while (true) {}", "timeout", 6),
        ({"memory": 1 << 20}, "const a = [[0]]; for (;;) a.push([1])", "memory_exhausted", 6),
        ({"stack": 100}, "dive(0)", "stack_exhausted", 2),
        ({}, "dive(0)", "stack_exhausted", 2),
    ],
)
def test_a_limit_is_fatal(limit, statement, kind, line):
    submilli.Runtime().check(SPIN)  # Loading the modules must not use up a short timeout.
    with open_session(limits=submilli.Limits(**limit)) as session:
        result = session.run(guarded(statement))
        assert (result.error.kind, result.error.line) == (kind, line)
        assert "limit" in result.error.message
        assert result.console == ["started"]
        assert session.run(LOOK).value is False


def test_compiling_is_metered():
    runtime = submilli.Runtime(limits=submilli.Limits(fuel=1000))
    source = program(f"return [{'1, ' * 5000}]")
    assert runtime.run(source).error.kind == "fuel_exhausted"
    assert [diagnostic.code for diagnostic in runtime.check(source)] == ["fuel_exhausted"]


@pytest.mark.parametrize("stop", ["cancel", "close"])
def test_another_thread_stops_a_run(stop):
    started = threading.Event()
    with open_session() as session, ThreadPoolExecutor(1) as pool:
        running = pool.submit(session.run, SPIN, on_console=lambda line: started.set())
        started.wait()
        getattr(session, stop)()
        assert (running.result().error.kind, running.result().console) == ("cancelled", ["started"])
        assert session.closed or session.run(LOOK).value is False


def test_cancelling_an_idle_session_spares_its_next_run():
    with open_session() as session:
        session.cancel()
        assert session.run(LOOK).ok


@pytest.mark.parametrize("depth", [0, 2000])
def test_ctrl_c_is_raised_and_spares_the_session(depth, ctrl_c):
    source = guarded(
        "const sink = (n: number): number => {"
        '  if (n) return sink(n - 1) + 1; console.log("deep"); while (true) {} };'
        f"sink({depth})"
    )

    def interrupt(line):
        if line == "deep":
            signal.pthread_kill(threading.main_thread().ident, signal.SIGINT)

    with open_session() as session:
        with pytest.raises(KeyboardInterrupt):
            session.run(source, on_console=interrupt)
        assert session.run(LOOK).value is False


def test_an_error_in_the_console_handler_reaches_the_embedder():
    with open_session() as session:
        with pytest.raises(ZeroDivisionError):
            session.run(guarded('console.log("x")'), on_console=lambda line: 1 / 0)
        assert session.run(LOOK).value is False


def test_deep_recursion_leaves_the_hosts_limit_alone():
    before = sys.getrecursionlimit()
    source = (
        "function depth(n: number): number { return n ? depth(n - 1) + 1 : 0 }"
        "function main() { return depth(4990) }"
    )
    assert submilli.run(source).value == 4990
    assert sys.getrecursionlimit() == before
