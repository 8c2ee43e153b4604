"""What a host function can ask of the run that calls it, and how it can refuse."""

from __future__ import annotations

from collections.abc import Mapping
from threading import get_ident
from typing import TYPE_CHECKING, Generic, TypeVar, cast

if TYPE_CHECKING:
    from submilli.stdlib.context import SessionRun

Deps = TypeVar("Deps", covariant=True)

_CANNOT_WAIT = "approval was needed, and this call cannot wait for it"


class ToolError(Exception):
    """Gives the program an `Error` with this text. No other exception's text is shown."""


class Context(Generic[Deps]):
    """A parameter with this hint is supplied by the runtime, and hidden from the program."""

    __slots__ = ("_caller", "_ended", "_run", "_thread")

    def __init__(self, run: SessionRun) -> None:
        self._run = run
        self._caller = run.owner
        self._ended = False
        self._thread = get_ident()

    @property
    def deps(self) -> Deps:
        """What the session was opened with, as `deps=`."""
        return cast("Deps", self._run.deps)

    @property
    def variables(self) -> Mapping[str, str]:
        """The session's variables. One that is unbound is absent."""
        return self._run.bindings.variables

    @property
    def caller(self) -> str:
        """`main`, or the name of the Package whose code made the call."""
        return self._caller

    @property
    def cancelled(self) -> bool:
        """Whether nobody is waiting for the result any more. Long work should test it."""
        meter = self._run.meter
        return self._ended or meter.cancelled or meter.time_left() == 0

    def secret(self, name: str) -> str | None:
        """The value of a secret that the Blueprint declares, or `None` if it has none."""
        return self._run.bindings.secrets.get(name)

    def check(self, capability: str, facts: Mapping[str, object] | None = None) -> None:
        """Put a further question to the Blueprint, for the same caller.

        A denial leaves the function past `except Exception`, and reaches the program as
        `PermissionDeniedError`. On an event loop an ask rule denies, so use `acheck` there.
        """
        from submilli.packages.python.facts import as_fields

        run = self._run
        if self._ended:
            raise RuntimeError("this Context belongs to a call that has ended")
        fields = as_fields(run, facts or {})
        if self._would_block_loop() and self._needs_approval(capability, fields):
            raise run.refuse(capability, fields, "policy", _CANNOT_WAIT)
        run.check_as(self._caller, capability, fields)

    async def acheck(self, capability: str, facts: Mapping[str, object] | None = None) -> None:
        """`check` for an `async def` function. The loop runs on while an approver is asked."""
        from asyncio import to_thread

        await to_thread(self.check, capability, facts)

    def _would_block_loop(self) -> bool:
        """The run's own thread may always wait, since its coroutines are awaited elsewhere."""
        if get_ident() == self._thread:
            return False
        from asyncio import get_running_loop

        try:
            return get_running_loop().is_running()
        except RuntimeError:
            return False

    def _needs_approval(self, capability: str, fields: dict[str, object]) -> bool:
        gate = self._run.gate
        if gate.violation(self._caller, capability, fields):
            return False
        rule = gate.first_match(self._caller, capability, fields)
        return rule is not None and rule.action.startswith("ask-")

    def close(self) -> None:
        """The runtime calls this when the function has returned, or been given up on."""
        self._ended = True
