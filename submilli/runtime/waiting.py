"""Waiting for another thread without losing sight of the run's deadline and cancellation."""

from __future__ import annotations

import math
import threading
from collections.abc import Awaitable, Callable
from time import monotonic
from typing import Any, Generic, TypeVar

from submilli.lang.values.meter import Meter
from submilli.policy import NO_ANSWER, ApprovalRequest
from submilli.stdlib.context import WaitTimedOut
from submilli.threads import POLL_SECONDS, start_thread

T = TypeVar("T")


class Handover(Generic[T]):
    """A value or an exception, passed from one thread to another."""

    def __init__(self) -> None:
        self.done = threading.Event()
        self._values: list[T] = []
        self._errors: list[BaseException] = []

    def give(self, value: T) -> None:
        self._values.append(value)
        self.done.set()

    def fail(self, error: BaseException) -> None:
        self._errors.append(error)
        self.done.set()

    def produce(self, work: Callable[[], T]) -> None:
        try:
            self.give(work())
        except BaseException as error:
            self.fail(error)

    def wait(self, timeout: float | None, meter: Meter) -> None:
        end = math.inf if timeout is None else monotonic() + timeout
        while not self.done.wait(max(min(end - monotonic(), POLL_SECONDS), 0)):
            meter.poll()
            if monotonic() >= end:
                raise WaitTimedOut
        meter.poll()

    def take(self) -> T:
        if self._errors:
            raise self._errors.pop()
        return self._values.pop()


def ask(
    approve: Callable[[ApprovalRequest], object],
    request: ApprovalRequest,
    seconds: float,
    meter: Meter,
    wait: Callable[[Awaitable[Any], float], object],
) -> object:
    """The approver's answer. It has a thread of its own, so that it can be given up on."""
    end = monotonic() + seconds
    handover: Handover[object] = Handover()
    with meter.paused():
        try:
            thread = start_thread(lambda: handover.produce(lambda: approve(request)))
            handover.wait(seconds, meter)
            thread.join()
            answer = handover.take()
            return wait(answer, end - monotonic()) if isinstance(answer, Awaitable) else answer
        except WaitTimedOut:
            return NO_ANSWER
