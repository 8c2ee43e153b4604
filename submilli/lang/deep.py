"""Deep recursion under the host's recursion limit, which is process-wide and so never touched.

Each thread has its own depth count. Recursive code declares the Python frames that it is about to
use, and when this thread's budget is spent the recursion continues on a new thread.
"""

from __future__ import annotations

import contextvars
import sys
import threading
from collections.abc import Callable
from types import FrameType
from typing import TypeVar, TypeVarTuple

from submilli.lang.unwind import Fatal

T = TypeVar("T")
Args = TypeVarTuple("Args")

RESERVE = 200
"""Frames kept for whatever the innermost code calls: natives, libraries, host functions."""

# A call pays for its frames and for one level of guest depth with a single subtraction:
# frames are counted in the high bits, calls in the low ones.
_CALL_BITS = 12
_CALL_MASK = (1 << _CALL_BITS) - 1
_MIN_CALL_FRAMES = 2
_MAX_BUDGET = 800  # A host may have raised its limit past what a small C stack can hold.


def call_cost(frames: int) -> int:
    """What a guest call that nests `frames` Python frames takes from `Stack.left`."""
    return (max(frames, _MIN_CALL_FRAMES) << _CALL_BITS) + 1


def _free_frames() -> int:
    free = sys.getrecursionlimit() - RESERVE
    frame: FrameType | None = sys._getframe()
    while frame is not None:
        free -= 1
        frame = frame.f_back
    return min(free, _MAX_BUDGET)


class Stack:
    """The depth of one run or compilation. Create it on the thread that starts the work."""

    __slots__ = ("_budget", "_calls", "_start", "interrupted", "left", "limit", "waiting")

    left: int
    """Callers subtract a cost and put it back afterwards. Below zero they call `spill`."""

    def __init__(self, limit: int = sys.maxsize) -> None:
        self.limit = limit
        self.waiting: list[FrameType] = []
        """The top frame of each thread that waits for a deeper one."""
        self.interrupted: Callable[[], None] | None = None
        """Stops the deeper threads when a waiting one gets Ctrl-C."""
        self._begin(limit)

    def _begin(self, calls: int) -> None:
        self._budget = _free_frames()
        self._calls = calls
        # Near the call limit `left` runs out early, and `spill` counts the calls exactly.
        frames = min(self._budget, calls * _MIN_CALL_FRAMES)
        self.left = self._start = frames << _CALL_BITS | _CALL_MASK

    def nest(self, frames: int, work: Callable[[*Args], T], *args: *Args) -> T:
        """Call `work`, which may use `frames` Python frames before it next calls `nest`."""
        before = self.left
        self.left = left = before - (frames + 2 << _CALL_BITS)
        try:
            return work(*args) if left >= 0 else self.spill(work, *args)
        finally:
            self.left = before

    def spill(self, work: Callable[[*Args], T], *args: *Args) -> T:
        """Call `work` although `left` is negative."""
        used = self._start - self.left
        frames, calls = used >> _CALL_BITS, used & _CALL_MASK
        if calls > self._calls:
            raise Fatal("stack_exhausted", f"the stack limit of {self.limit:,} calls was passed")
        if frames <= self._budget:
            self.left -= 1 << _CALL_BITS  # This frame. The caller restores `left`.
            return work(*args)
        return self._continue_on_new_thread(self._calls - calls, lambda: work(*args))

    def _continue_on_new_thread(self, calls: int, work: Callable[[], T]) -> T:
        results: list[T] = []
        errors: list[BaseException] = []
        done = threading.Event()

        def resume() -> None:
            try:
                self._begin(calls)
                results.append(work())
            except BaseException as error:
                errors.append(error)
            finally:
                done.set()

        saved = self._budget, self._calls, self._start
        thread = threading.Thread(target=contextvars.copy_context().run, args=[resume], daemon=True)
        self.waiting.append(sys._getframe())
        try:
            self._run_to_end(thread, done)
        finally:
            self.waiting.pop()
            self._budget, self._calls, self._start = saved
        if errors:
            raise errors.pop()
        return results.pop()

    def _run_to_end(self, thread: threading.Thread, done: threading.Event) -> None:
        try:
            thread.start()
            done.wait()
        except RuntimeError:
            raise Fatal("stack_exhausted", "the host has no thread left for the stack") from None
        except BaseException:
            if self.interrupted is not None:
                self.interrupted()
            raise
        thread.join()
