"""The total time of one call, and waiting that notices when the run is stopped."""

from __future__ import annotations

import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, TypeVar

from submilli.net.errors import TimedOut
from submilli.threads import POLL_SECONDS

if TYPE_CHECKING:
    from concurrent.futures import Future

T = TypeVar("T")


class Deadline:
    """Ends a call after `seconds`, or as soon as `poll` raises."""

    __slots__ = ("_end", "_poll", "seconds")

    def __init__(self, seconds: float, poll: Callable[[], object] | None = None) -> None:
        self.seconds = seconds
        self._end = time.monotonic() + seconds
        self._poll = poll

    @property
    def remaining(self) -> float:
        return max(0.0, self._end - time.monotonic())

    def check(self) -> None:
        if self._poll is not None:
            self._poll()
        if time.monotonic() >= self._end:
            raise TimedOut(f"timed out after {self.seconds:g} s")

    @contextmanager
    def paused(self) -> Iterator[None]:
        """Stop the clock, while a person may be asked to approve the next step."""
        started = time.monotonic()
        yield
        self._end += time.monotonic() - started

    def wait(self, future: Future[T]) -> T:
        """The result of `future`, unless the deadline comes first."""
        done = threading.Event()
        future.add_done_callback(lambda _: done.set())
        while not done.wait(min(POLL_SECONDS, self.remaining)):
            self.check()
        return future.result()
