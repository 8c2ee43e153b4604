"""The bridge between the synchronous interpreter and asyncio."""

from __future__ import annotations

import asyncio
import os
import threading
import weakref
from collections.abc import Awaitable, Coroutine
from contextlib import suppress
from typing import TYPE_CHECKING, TypeVar

from submilli.lang.values.meter import Meter
from submilli.runtime.waiting import Handover
from submilli.threads import POLL_SECONDS, start_thread

if TYPE_CHECKING:
    from submilli.runtime.execution import Execution
    from submilli.runtime.result import Result

T = TypeVar("T")

GRACE_SECONDS = 0.4
"""How long something that was told to stop gets to do so, before it is left behind."""


async def perform(execution: Execution) -> Result:
    """Run on a new thread, with this loop awaiting the run's coroutines."""
    loop = execution.loop = asyncio.get_running_loop()
    handover: Handover[Result] = Handover()
    finished: asyncio.Future[None] = loop.create_future()

    def work() -> None:
        handover.produce(execution.perform)
        with suppress(RuntimeError):  # The loop closed after the run was left behind.
            loop.call_soon_threadsafe(finished.set_result, None)

    try:
        thread = start_thread(work)
        try:
            while not finished.done() and execution.overdue() is None:
                await asyncio.wait([finished], timeout=2 * POLL_SECONDS)
        except asyncio.CancelledError:
            execution.cancel()
            raise
        finally:
            if not finished.done() and loop.is_running():
                await asyncio.wait([finished], timeout=GRACE_SECONDS)
    except BaseException:
        execution.abandon()
        raise
    if not finished.done():
        return execution.abandon()
    thread.join()
    return handover.take()


def await_on(
    loop: asyncio.AbstractEventLoop, awaitable: Awaitable[T], timeout: float | None, meter: Meter
) -> T:
    """Block this thread while `loop` awaits. Whatever ends the wait early cancels the task."""
    handover: Handover[T] = Handover()
    tasks: list[asyncio.Task[None]] = []

    async def relay() -> None:
        try:
            meter.poll()
            handover.give(await awaitable)
        except BaseException as error:  # Even SystemExit belongs to the run, not to the loop.
            handover.fail(error)

    def ended(task: object) -> None:
        if isinstance(awaitable, Coroutine):
            awaitable.close()  # It may never have started.
        handover.done.set()

    def start() -> None:
        tasks.append(loop.create_task(relay()))
        tasks[0].add_done_callback(ended)

    loop.call_soon_threadsafe(start)
    try:
        handover.wait(timeout, meter)
    except BaseException:
        with suppress(RuntimeError):  # A closed loop runs nothing.
            loop.call_soon_threadsafe(lambda: tasks[0].cancel())
            handover.done.wait(GRACE_SECONDS / 2)
        raise
    return handover.take()


class PrivateLoop:
    """Awaits coroutines for synchronous runs.

    The loop lasts as long as its `Runtime`, because clients and pools tie themselves to the loop
    that first used them. Its thread lasts only while some run needs it.
    """

    def __init__(self) -> None:
        self.process = os.getpid()
        self._loop = asyncio.new_event_loop()
        self._lock = threading.Lock()
        self._running = threading.Lock()
        self._borrowers = 0
        self._shift: tuple[threading.Thread, asyncio.Future[None]] | None = None
        weakref.finalize(self, _close, self._loop, self.process)

    def borrow(self) -> asyncio.AbstractEventLoop:
        with self._lock:
            if self._shift is None:
                over: asyncio.Future[None] = self._loop.create_future()
                self._shift = start_thread(lambda: self._serve(over)), over
            self._borrowers += 1
        return self._loop

    def give_back(self) -> None:
        with self._lock:
            self._borrowers -= 1
            if self._borrowers or self._shift is None:
                return
            (thread, over), self._shift = self._shift, None
        self._loop.call_soon_threadsafe(over.set_result, None)
        thread.join(GRACE_SECONDS)

    def _serve(self, over: asyncio.Future[None]) -> None:
        with self._running:  # The last thread may still be inside a coroutine that blocks.
            self._loop.run_until_complete(over)


def _close(loop: asyncio.AbstractEventLoop, process: int) -> None:
    if process == os.getpid() and not loop.is_running():
        loop.close()
