"""Threads that may be left behind. Unlike an executor's, they never hold up the process's exit."""

from __future__ import annotations

import contextvars
import threading
from collections.abc import Callable
from typing import TYPE_CHECKING, TypeVar

if TYPE_CHECKING:
    from concurrent.futures import Future

T = TypeVar("T")

POLL_SECONDS = 0.05
"""The longest that anything blocks between two looks at its deadline."""


def start_thread(work: Callable[[], object]) -> threading.Thread:
    """It sees the caller's context variables."""
    context = contextvars.copy_context()
    thread = threading.Thread(target=context.run, args=[work], name="submilli", daemon=True)
    thread.start()
    return thread


def in_background(job: Callable[[], T]) -> Future[T]:
    """Start a job that cannot be interrupted, so that its caller is free to stop waiting."""
    from concurrent.futures import Future

    future: Future[T] = Future()

    def work() -> None:
        try:
            future.set_result(job())
        except BaseException as error:
            future.set_exception(error)

    start_thread(work)
    return future
