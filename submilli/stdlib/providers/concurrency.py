"""The requests of one call, several at a time."""

import queue
import threading
from collections.abc import Callable, Generator
from concurrent.futures import Future
from functools import partial
from itertools import islice
from typing import TypeVar

from submilli.stdlib.providers.budgets import Reservation
from submilli.stdlib.providers.endpoints import Poll
from submilli.threads import POLL_SECONDS, in_background

T = TypeVar("T")


class _Abandoned(BaseException):
    """Unwinds a request that nobody waits for."""


def in_flight(
    job: Callable[[int, Poll], T], reservation: Reservation, limit: int, poll: Poll
) -> Generator[tuple[int, T], None, None]:
    """Run `job` for each reserved request, `limit` at a time, giving results as they come.

    An exception from a job or from `poll`, or closing the generator, abandons the jobs that still
    run, through the poll function that each is given.
    """
    waiting = iter(range(len(reservation)))
    running: dict[Future[T], int] = {}
    finished: queue.SimpleQueue[Future[T]] = queue.SimpleQueue()
    abandoned = threading.Event()

    def still_wanted() -> None:
        if abandoned.is_set():
            raise _Abandoned

    try:
        while True:
            poll()
            for position in islice(waiting, limit - len(running)):
                reservation.sending(position)
                future = in_background(partial(job, position, still_wanted))
                running[future] = position
                future.add_done_callback(finished.put)
            if not running:
                return
            try:
                future = finished.get(timeout=POLL_SECONDS)
            except queue.Empty:
                continue
            yield running.pop(future), future.result()
    finally:
        abandoned.set()
