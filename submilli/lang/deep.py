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

from submilli.lang.unwind import Fatal, Unwind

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
_SPARE_THREADS = 32
_CALLS_PER_THREAD = 24
_PROBE_STEP = 130
_PENDING_FRAMES = 130  # What the work that spills has declared, and is yet to use.


def call_cost(frames: int) -> int:
    """What a guest call that nests `frames` Python frames takes from `Stack.left`."""
    return (max(frames, _MIN_CALL_FRAMES) << _CALL_BITS) + 1


def frames_cost(frames: int) -> int:
    """What nesting `frames` Python frames takes from `Stack.left`."""
    return frames << _CALL_BITS


def _free_frames() -> int:
    """At most the frames that this thread has to spare. Probing is quicker than counting."""
    ceiling = min(sys.getrecursionlimit() - RESERVE, _MAX_BUDGET)
    for depth in range(_PROBE_STEP, ceiling, _PROBE_STEP):
        try:
            sys._getframe(depth)
        except ValueError:
            return ceiling - depth
    return 0


class Stack:
    """The depth of one run or compilation. Create it on the thread that starts the work."""

    __slots__ = ("_calls", "_start", "interrupted", "left", "limit", "waiting")

    left: int
    """Callers subtract a cost and put it back afterwards. Below zero they call `spill`."""

    def __init__(self, limit: int = sys.maxsize) -> None:
        self.limit = limit
        self.waiting: list[FrameType] = []
        """The top frame of each thread that waits for a deeper one."""
        self.interrupted: Callable[[], None] | None = None
        """Stops the deeper threads when a waiting one gets Ctrl-C."""
        self._grant(limit + 1, _free_frames())  # `main` itself is free.

    def _grant(self, calls: int, frames: int) -> None:
        self._calls = calls
        # Near the call limit `left` runs out early, and `spill` counts the calls exactly.
        self.left = self._start = min(frames, calls * _MIN_CALL_FRAMES) << _CALL_BITS | _CALL_MASK

    def nest(self, frames: int, work: Callable[[*Args], T], *args: *Args) -> T:
        """Call `work`, which may use `frames` Python frames before it next calls `nest`."""
        before = self.left
        self.left = left = before - (frames + 2 << _CALL_BITS)
        try:
            return work(*args) if left >= 0 else self.spill(work, *args)
        finally:
            self.left = before

    def spill(self, work: Callable[[*Args], T], *args: *Args) -> T:
        """Call `work` although `left` is negative. The caller restores `left`."""
        calls = self._calls - ((self._start - self.left) & _CALL_MASK)
        if calls < 0:
            raise self._exhausted()
        saved = self._calls, self._start
        try:
            # Declared frames are upper bounds, so there is often room after all.
            free = _free_frames() - _PENDING_FRAMES
            if free <= 0:
                return self._continue_on_new_thread(calls, lambda: work(*args))
            self._grant(calls, free)
            return work(*args)
        finally:
            self._calls, self._start = saved

    def _exhausted(self) -> Fatal:
        return Fatal("stack_exhausted", f"the stack limit of {self.limit:,} calls was passed")

    def _continue_on_new_thread(self, calls: int, work: Callable[[], T]) -> T:
        # Recursion through natives alone, or through very deep expressions, counts few calls.
        earned = self.limit // 4 + (self.limit - calls)
        if len(self.waiting) > _SPARE_THREADS + earned // _CALLS_PER_THREAD:
            raise self._exhausted()
        results: list[T] = []
        errors: list[BaseException] = []
        done = threading.Event()

        def resume() -> None:
            try:
                self._grant(calls, max(_free_frames() - _PENDING_FRAMES, 0))
                results.append(work())
            except Unwind as error:  # Its traceback would keep every frame, and nobody reads it.
                errors.append(error.with_traceback(None))
            except BaseException as error:
                errors.append(error)
            finally:
                done.set()

        thread = threading.Thread(target=contextvars.copy_context().run, args=[resume], daemon=True)
        self.waiting.append(sys._getframe())
        try:
            self._run_to_end(thread, done)
        finally:
            self.waiting.pop()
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
