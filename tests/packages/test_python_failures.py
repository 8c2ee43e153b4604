"""Python functions as a Package: exceptions, waiting and limits."""

from __future__ import annotations

import asyncio
import dataclasses
import gc
import weakref
from decimal import Decimal
from typing import TypedDict

import pytest

import submilli
from submilli import ToolError
from submilli.packages.python.failures import passing_through
from tests import support
from tests.packages.hosting import ALLOW, blueprint, run

CATCH = "try {{ {} }} catch (e) {{ return `${{e.name}}: ${{e.message}}` }} return 'done'"


@pytest.fixture
def package():
    return submilli.Package("@t/p", "For tests.")


def raising(package, error, is_async=False, **options):
    def fail() -> None:
        raise error

    async def later() -> None:
        raise error

    package.function(capability=None, name="fail", **options)(later if is_async else fail)


@pytest.mark.parametrize("is_async", [False, True])
def test_a_host_exception_names_only_the_function(package, caplog, is_async):
    original = ConnectionError("postgres://app:hunter2@db")
    raising(package, original, is_async)
    body = (
        "try { p.fail() } catch (e) { console.log(e, (e as any).cause, (e as any).stack); throw e }"
    )
    result = run(package, body)
    assert (result.error.name, result.error.message) == ("Error", "fail failed")
    assert result.error.cause is original
    assert original.__traceback__ is not None
    shown = f"{result.for_model()} {result.console}"
    assert not any(word in shown for word in ("hunter2", "ConnectionError", ".py"))
    assert "hunter2" in caplog.text


def test_a_tool_error_is_shown_without_secrets(package):
    raising(package, ToolError("no such customer 😀 for hunter2"))
    policy = blueprint(secrets={"KEY": {"harness": {}}})
    result = run(package, CATCH.format("p.fail()"), policy, secrets={"KEY": "hunter2"})
    assert result.value == "Error: no such customer 😀 for [secret]"


class Interrupt(Exception):
    pass


@pytest.mark.parametrize("is_async", [False, True])
@pytest.mark.parametrize("error", [Interrupt(), SystemExit(3), KeyboardInterrupt()])
def test_passthrough_skips_catch_and_finally(package, error, is_async):
    raising(package, error, is_async, passthrough=[Interrupt])

    @package.function(capability=None)
    def effect() -> None:
        pytest.fail("reached")

    with pytest.raises(type(error)) as raised:
        run(package, "try { p.fail() } catch { p.effect() } finally { p.effect() }")
    assert raised.value is error


def test_passthrough_for_a_whole_package_or_by_an_adapter(package):
    strict = submilli.Package("@t/p", "", passthrough=[Interrupt])
    for each in (package, strict):
        raising(each, Interrupt())
    with pytest.raises(Interrupt):
        run(strict, "p.fail()")
    with pytest.raises(Interrupt), passing_through(Interrupt):
        run(package, "p.fail()")
    assert run(package, "p.fail()").error.message == "fail failed"


def test_a_failing_audit_sink_stops_the_call(package):
    @package.function(capability="t/do")
    def pay() -> None:
        pytest.fail("reached")

    def sink(record):
        if record["type"] == "decision":
            raise OSError("disk full")

    error = run(package, CATCH.format("p.pay()"), blueprint(ALLOW), audit=sink).error
    assert (error.kind, type(error.cause)) == ("internal_error", OSError)


def test_async_functions_are_awaited_on_the_callers_loop(package):
    loops = []

    @package.function(capability=None)
    async def double(n: int) -> int:
        loops.append(asyncio.get_running_loop())
        return 2 * n

    async def main():
        source = support.program('import { double } from "@t/p"; return double(21)')
        result = await submilli.Runtime(packages=[package]).arun(source)
        assert (result.value, loops) == (42, [asyncio.get_running_loop()])

    asyncio.run(main())


def test_an_async_function_is_cancelled_at_tool_call_timeout(package):
    cancelled = []

    @package.function(capability=None)
    async def hang() -> None:
        try:
            await asyncio.Event().wait()
        finally:
            cancelled.append(True)

    result = run(package, CATCH.format("p.hang()"), blueprint(tool_call_timeout="1s"))
    assert (result.value, cancelled) == ("TimeoutError: hang did not answer within 1 s", [True])


SMALL = submilli.Limits(memory=1 << 20)


class Note(TypedDict):
    text: str


@pytest.mark.parametrize(
    "body",
    [
        "p.notes(20_000, 1)",
        "const kept = []; for (let i = 0; i < 99; i++) kept.push(p.notes(1, 50_000))",
        "const kept = []; for (let i = 0; i < 99; i++) kept.push(p.notes(10, 5_000))",
        'p.total(new Array<string>(8_000).fill("1"))',
        "let n: any = { parts: [] }; for (let i = 0; i < 40; i++) n = { parts: [n, n] }; p.walk(n)",
    ],
)
def test_what_crosses_counts_as_memory(package, body):
    @dataclasses.dataclass
    class Node:
        parts: list[Node]

    @package.function(capability=None)
    def notes(count: int, length: int) -> list[Note]:
        return [{"text": "x" * length} for _ in range(count)]

    @package.function(capability=None)
    def walk(node: Node) -> None: ...

    @package.function(capability=None)
    def total(amounts: list[Decimal]) -> None: ...

    assert run(package, body, limits=SMALL).error.kind == "memory_exhausted"


def test_errors_that_a_program_collects_do_not_keep_the_hosts_memory(package):
    alive = weakref.WeakSet()

    class Refusal(ToolError):
        pass

    def tracked(error):
        alive.add(error)
        return error

    @package.function(capability=None)
    def fail() -> None:
        raise tracked(Refusal())

    @package.function(capability=None)
    def count() -> int:
        gc.collect()
        return len(alive)

    body = """const kept = [];
        for (let i = 0; i < 50; i++) try { p.fail() } catch (e) { kept.push(e) }
        return [kept.length, p.count() < 5]"""
    assert run(package, body).value == [50, True]


def test_memory_for_arguments_is_given_back(package):
    @package.function(capability=None)
    def pay(amount: Decimal) -> None: ...

    body = 'for (let i = 0; i < 9000; i++) p.pay("1")'
    run(package, body, limits=SMALL).raise_for_error()
