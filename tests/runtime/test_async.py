import asyncio
import threading
from contextvars import ContextVar

import pytest

import submilli
from tests.support import allowing, open_session, program

request_id = ContextVar("request_id")


def tools(*functions, **options):
    package = submilli.Package("@acme/tools", "Tools.")
    for function in functions:
        package.function(**{"capability": None, **options})(function)
    return [package]


def calling(statements):
    return program(f'import tools from "@acme/tools"; {statements}')


def test_arun_awaits_on_the_callers_loop():
    async def main():
        loop = asyncio.get_running_loop()

        async def on_this_loop() -> bool:
            return asyncio.get_running_loop() is loop

        runtime = submilli.Runtime(packages=tools(on_this_loop))
        return await runtime.arun(calling("return tools.onThisLoop()"))

    assert asyncio.run(main()).value is True


def test_run_awaits_on_one_private_loop_also_inside_a_running_one():
    loops = set()

    async def double(n: int) -> int:
        loops.add(asyncio.get_running_loop())
        await asyncio.sleep(0)
        return 2 * n

    runtime = submilli.Runtime(packages=tools(double))
    source = calling("return tools.double(21)")

    async def inside():
        return runtime.run(source)

    threads = threading.active_count()
    assert runtime.run(source).value == asyncio.run(inside()).value == 42
    assert (len(loops), threading.active_count()) == (1, threads)


@pytest.mark.parametrize("asynchronous", [False, True])
def test_context_variables_reach_functions_the_approver_and_the_audit_sink(asynchronous):
    seen = {}

    def plain() -> None:
        seen["plain"] = request_id.get()

    async def awaited() -> None:
        seen["awaited"] = request_id.get()

    def approve(request):
        seen["approver"] = request_id.get()
        return True

    runtime = submilli.Runtime(
        allowing(
            packages=["@acme/tools"],
            permissions={"main": [{"capability": "acme/use", "action": "ask-human"}]},
        ),
        packages=tools(plain, awaited, capability="acme/use"),
        audit=lambda record: seen.update({record["type"]: request_id.get()}),
    )
    source = calling("tools.plain(); tools.awaited()")

    async def main():
        request_id.set("r1")
        if asynchronous:
            return await runtime.arun(source, approve=approve)
        return runtime.run(source, approve=approve)

    asyncio.run(main()).raise_for_error()
    expected = ["session", "execution", "approver", "decision", "plain", "awaited"]
    assert seen == dict.fromkeys(expected, "r1")


@pytest.mark.parametrize("how", ["task", "session"])
def test_cancelling_cancels_the_pending_coroutine(how):
    events = []

    async def main():
        waiting = asyncio.Event()

        async def hang() -> None:
            waiting.set()
            try:
                await asyncio.Event().wait()
            finally:
                events.append("coroutine ended")

        def effect() -> None:
            events.append("effect")

        async with open_session(packages=tools(hang, effect)) as session:
            source = calling("try { tools.hang() } finally { tools.effect() }")
            task = asyncio.create_task(session.arun(source))
            queued = asyncio.create_task(session.arun(calling("tools.effect()")))
            await waiting.wait()
            if how == "task":
                queued.cancel()
                task.cancel()
                await asyncio.wait([task, queued])
                assert task.cancelled() and queued.cancelled()
            else:
                session.cancel()
                assert (await task).error.kind == (await queued).error.kind == "cancelled"
            assert events == ["coroutine ended"]
            assert (await session.arun(program("return 1"))).ok

    asyncio.run(main())


def test_a_blocked_function_is_left_behind_and_its_run_has_no_further_effect():
    release, blocked, effects = threading.Event(), [], []

    def block() -> None:
        blocked.append(threading.current_thread())
        release.wait()

    def effect() -> None:
        effects.append("effect")

    packages = tools(block, effect)
    source = calling('console.log("before"); tools.block(); tools.effect()')

    async def main():
        runtime = submilli.Runtime(packages=packages, limits=submilli.Limits(timeout=0.3))
        assert runtime.check(source) == []
        async with runtime.session() as session:
            result = await session.arun(source)
            assert (result.error.kind, result.console) == ("timeout", ["before"])
            assert (await session.arun(program("return 1"))).ok

    asyncio.run(main())
    release.set()
    blocked[0].join()
    assert effects == []


def test_two_hundred_runs_wait_at_once():
    async def main():
        everyone = asyncio.Barrier(200)

        async def meet(n: int) -> int:
            await everyone.wait()
            return n

        runtime = submilli.Runtime(packages=tools(meet))
        runs = [runtime.arun(calling(f"return tools.meet({n})")) for n in range(200)]
        return [result.value for result in await asyncio.gather(*runs)]

    assert asyncio.run(main()) == list(range(200))


def test_a_function_cannot_wait_for_its_own_session():
    def again() -> None:
        session.run(program("return 1"))

    with open_session(packages=tools(again)) as session:
        error = session.run(calling("tools.again()")).error
    assert isinstance(error.cause, submilli.SessionError)
