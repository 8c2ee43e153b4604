"""Turns what goes wrong in the host's code into what a program may know of it."""

from __future__ import annotations

from collections import deque
from collections.abc import Awaitable, Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Any

from submilli.errors import PackageError
from submilli.lang.unwind import Unwind
from submilli.lang.values.errors import (
    ERROR,
    TIMEOUT_ERROR,
    TYPE_ERROR,
    ErrorInstance,
    Thrown,
    throw,
)
from submilli.packages.python.context import ToolError
from submilli.policy import AuditFailure
from submilli.stdlib.context import Passthrough, SessionRun, WaitTimedOut

Passing = tuple[type[BaseException], ...]

RUNTIME_SIGNALS = (Unwind, Passthrough, AuditFailure)
"""The runtime's own exceptions, which pass through the host's code unchanged."""

_CAUSES_KEPT = 3
_FAILURE_FUEL = 2_000
"""About the work of logging a traceback."""

_passing: ContextVar[Passing] = ContextVar("submilli_passthrough", default=())


def exception_types(given: Iterable[type[BaseException]]) -> Passing:
    kinds: tuple[Any, ...] = (given,) if isinstance(given, type) else tuple(given)
    if not all(isinstance(kind, type) and issubclass(kind, BaseException) for kind in kinds):
        raise PackageError("`passthrough` takes exception classes")
    return kinds


@contextmanager
def passing_through(*kinds: type[BaseException]) -> Iterator[None]:
    """For an adapter: in runs started here, every Package lets its framework's signals through."""
    token = _passing.set((*_passing.get(), *kinds))
    try:
        yield
    finally:
        _passing.reset(token)


def awaited(run: SessionRun, function: str, awaitable: Awaitable[Any]) -> Any:
    seconds = run.blueprint.tool_call_timeout
    try:
        return run.wait(awaitable, seconds)
    except WaitTimedOut:
        raise throw(TIMEOUT_ERROR, f"{function} did not answer within {seconds:g} s") from None


def for_program(
    run: SessionRun, function: str, error: BaseException, passing: Passing
) -> BaseException:
    """What to raise in place of `error`, whose text may hold credentials."""
    if not isinstance(error, Exception) or isinstance(error, (*passing, *_passing.get())):
        return Passthrough(error)
    if isinstance(error, ToolError):
        message = run.bindings.secrets.mask(str(error))
    else:
        message = f"{function} failed"
        _log(run, message, error)
    thrown = throw(ERROR, message, origin=error)
    run.cache(_Causes).add(thrown.value)
    return thrown


def bad_result(run: SessionRun, function: str, problem: str, found: object) -> Thrown:
    message = f"{function} returned a value that does not fit its declaration: {problem}"
    cause = TypeError(f"{message}, found {type(found).__qualname__}")
    _log(run, str(cause), None)
    return throw(TYPE_ERROR, run.bindings.secrets.mask(message), origin=cause)


def _log(run: SessionRun, message: str, error: Exception | None) -> None:
    import logging

    run.meter.spend(_FAILURE_FUEL)
    logging.getLogger("submilli").error("%s", message, exc_info=error)


class _Causes(deque[ErrorInstance]):
    """Only a run's latest errors keep their host exceptions.

    These hold arguments and frames, where a program that collects errors could keep memory that
    is not counted.
    """

    def add(self, error: ErrorInstance) -> None:
        self.append(error)
        if len(self) > _CAUSES_KEPT:
            self.popleft().origin = None
