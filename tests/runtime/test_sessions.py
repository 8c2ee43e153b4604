import gc
import os
import tempfile
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

import submilli
from submilli.runtime import shared, workspace
from tests.support import allowing, open_session, program

IMPORTS = 'import fs from "submilli:fs"; import session from "submilli:session";'
STORE = program(f'{IMPORTS} fs.writeText("a.txt", "kept"); session.set("k", 1)')
LOOK = program(f'{IMPORTS} return [fs.exists("a.txt"), session.has("k")]')
LOCAL = ("fs.write", "fs.stat", "session.write", "session.read")


@pytest.fixture
def scratch(tmp_path, monkeypatch):
    """The directory in which sessions make their own."""
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    return tmp_path


def test_runs_of_a_session_share_files_and_state_and_sessions_share_nothing():
    runtime = submilli.Runtime()
    with runtime.session() as first, runtime.session() as second:
        first.run(STORE).raise_for_error()
        assert first.run(LOOK).value == [True, True]
        assert second.run(LOOK).value == [False, False]


def test_an_ephemeral_root_lasts_one_run():
    with open_session(allowing(*LOCAL)) as session:
        session.run(STORE).raise_for_error()
        assert session.run(LOOK).value == [False, True]
        with pytest.raises(submilli.SessionError, match="per_session"):
            _ = session.files


def test_the_host_puts_inputs_in_and_takes_outputs_out():
    with open_session() as session:
        session.files.write_text("in/name.txt", "Zoë")
        session.run(program(f'{IMPORTS} fs.writeText("out", fs.readText("in/name.txt") + "!")'))
        assert session.files.read_text("/out") == "Zoë!"


def test_a_root_is_left_in_place(tmp_path):
    assert submilli.run(STORE, root=tmp_path).ok
    assert (tmp_path / "a.txt").read_text() == "kept"
    with pytest.raises(submilli.SessionError, match="existing directory"):
        submilli.run(STORE, root=tmp_path / "absent")
    with pytest.raises(submilli.SessionError, match="mode none"):
        submilli.run(STORE, allowing(vfs="none"), root=tmp_path)


def test_a_package_starts_each_run_afresh():
    counter = submilli.Package.from_source(
        "@acme/counter", "let n = 0; export function next(): number { return ++n }"
    )
    with open_session(packages=[counter]) as session:
        source = program('import { next } from "@acme/counter"; next(); return next()')
        assert [session.run(source).value for _ in range(2)] == [2, 2]


def test_closing_or_dropping_a_session_removes_its_files(scratch):
    closed, dropped = open_session(), open_session()
    assert list(scratch.iterdir()) == []
    assert closed.run(STORE).ok and dropped.run(STORE).ok
    assert len(list(scratch.iterdir())) == 2
    closed.close()
    del dropped
    assert list(scratch.iterdir()) == []
    with pytest.raises(submilli.SessionError, match="closed"):
        closed.run(LOOK)


def test_an_idle_session_expires(scratch, monkeypatch):
    runtime = submilli.Runtime(allowing(*LOCAL, vfs="per_session", idle_timeout="1h"))
    session = runtime.session()
    assert session.run(STORE).ok
    later = workspace.monotonic() + 3601
    for module in (workspace, shared):
        monkeypatch.setattr(module, "monotonic", lambda: later)
    runtime.session().close()
    assert list(scratch.iterdir()) == []
    assert session.closed
    with pytest.raises(submilli.SessionError, match="idle_timeout"):
        session.run(LOOK)


def test_the_embedders_mistakes_raise_at_once():
    package = submilli.Package.from_source("@acme/a", "export const a = 1")
    with pytest.raises(submilli.PackageError, match="two Packages"):
        submilli.Runtime(packages=[package, submilli.Package.from_source("@acme/a", "")])
    with pytest.raises(submilli.BlueprintError, match="not installed"):
        submilli.Runtime(allowing(packages=["@acme/b"]), packages=[package])
    with pytest.raises(TypeError, match=r"Blueprint\.load"):
        submilli.Runtime("blueprint.yaml")
    with pytest.raises(submilli.SessionError, match="does not declare"):
        submilli.Runtime().session(variables={"user": "a"})
    with pytest.raises(TypeError, match="str"):
        submilli.run(b"function main() {}")


def test_runs_of_one_session_take_turns():
    add = program(
        f'{IMPORTS} const n = session.get<number | null>("n") ?? 0;'
        'for (let i = 0; i < 20000; i++) {} session.set("n", n + 1); return n + 1'
    )
    with open_session() as session, ThreadPoolExecutor(8) as pool:
        results = pool.map(session.run, [add] * 24)
        assert sorted(result.value for result in results) == list(range(1, 25))


def test_eight_threads_do_not_affect_each_others_results_or_meters():
    runtime = submilli.Runtime(limits=submilli.Limits(fuel=200_000))
    sources = [
        program(
            f"{IMPORTS} const seen: number[] = []; console.log({n});"
            f'for (let i = 0; i < {n} * 500; i++) seen.push(i); session.set("n", {n});'
            f'while ({n} % 4 === 0) {{}} return [seen.length, session.get<number>("n")]'
        )
        for n in range(1, 9)
    ]

    def outcome(source):
        result = runtime.run(source)
        return result.value, result.console, result.error and result.error.kind, result.usage.fuel

    with ThreadPoolExecutor(8) as pool:
        together = list(pool.map(outcome, sources * 3))
    assert together == [outcome(source) for source in sources] * 3
    assert [kind for _, _, kind, _ in together[:4]] == [None, None, None, "fuel_exhausted"]


def test_thousands_of_runs_leave_nothing_behind(scratch):
    runtime = submilli.Runtime(limits=submilli.Limits(fuel=3000))
    rare = [
        STORE,
        program(f'{IMPORTS} fs.writer("open").writeLine("x"); fs.list("/", true); throw "stop"'),
        program("while (true) {}"),
        program("return nothing"),
    ]

    def burst(runs):
        for n in range(runs):
            source = rare[n % 100] if n % 100 < 4 else program(f"return {n % 50 if n % 20 else n}")
            runtime.run(source)

    def holdings():
        gc.collect()
        return threading.active_count(), len(os.listdir("/dev/fd")), list(scratch.iterdir())

    burst(200)
    before, objects = holdings(), len(gc.get_objects())
    burst(3000)
    assert holdings() == before
    assert len(gc.get_objects()) - objects < 500
