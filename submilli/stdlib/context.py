"""What a module or Package can reach while a program runs: the gate and the session's services."""

from __future__ import annotations

from collections.abc import Awaitable, Callable
from typing import TYPE_CHECKING, Any, Protocol, TypeVar

from submilli.lang.utf16 import from_units, to_units
from submilli.lang.values.errors import PERMISSION_DENIED_ERROR, ErrorInstance, Thrown, throw
from submilli.lang.values.meter import Meter
from submilli.lang.values.model import Value
from submilli.lang.values.run import Run
from submilli.policy import MAIN, Bindings, Blueprint, Denied, Gate, Rule

if TYPE_CHECKING:
    from submilli.lang.syntax.source import Source
    from submilli.net import Client
    from submilli.stdlib.providers.budgets import ModelServices
    from submilli.stdlib.session.state import SessionState
    from submilli.vfs import Filesystem

T = TypeVar("T")


class WaitTimedOut(Exception):
    """`SessionRun.wait` gave up, and cancelled what it was waiting for."""


class Passthrough(BaseException):
    """Carries a host exception past every `catch`, to be raised to whoever started the run."""

    def __init__(self, error: BaseException) -> None:
        super().__init__(error)
        self.error = error


class Services(Protocol):
    """What the runtime supplies to one run. Each service is made when it is first asked for."""

    @property
    def deps(self) -> object: ...

    def filesystem(self) -> Filesystem: ...

    def client(self) -> Client: ...

    def models(self) -> ModelServices: ...

    def state(self) -> SessionState: ...

    def wait(self, awaitable: Awaitable[T], timeout: float | None) -> T: ...

    def on_exit(self, clean_up: Callable[[], object]) -> None: ...


class SessionRun(Run):
    __slots__ = ("bindings", "blueprint", "gate", "services", "source")

    def __init__(
        self,
        meter: Meter,
        max_calls: int,
        source: Source,
        blueprint: Blueprint,
        bindings: Bindings,
        gate: Gate,
        services: Services,
    ) -> None:
        super().__init__(meter, max_calls)
        self.source = source
        self.blueprint = blueprint
        self.bindings = bindings
        self.gate = gate
        self.services = services

    # The gate. Contexts hold host text and plain data.

    def check(self, capability: str, /, **context: Any) -> Rule | None:
        """Ask for the running code. Gives the rule that allows it, or throws the denial."""
        return self.check_as(self.owner, capability, context)

    def check_as(self, caller: str, capability: str, context: dict[str, Any]) -> Rule | None:
        self.meter.poll()  # A run that was cancelled or is out of time has no further effect.
        try:
            return self.gate.check(caller, capability, context, self.line)
        except Denied as denied:
            raise self.denial(denied) from None

    @property
    def caller(self) -> str:
        """Whom a check by the running Package judges: the owner of the code that called it."""
        return self.owners[-2] if len(self.owners) > 1 else MAIN

    def permits(self, capability: str, /, **context: Any) -> bool:
        """For listings, which leave out what is denied and never ask anyone."""
        return self.gate.permits(self.owner, capability, context)

    def refuse(self, capability: str, context: dict[str, Any], source: str, reason: str) -> Thrown:
        """Record a refusal that no rule made, and give the error for it."""
        denied = self.gate.refuse(self.owner, capability, context, source, reason, self.line)
        return self.denial(denied)

    def denial(self, denied: Denied) -> Thrown:
        return throw(
            PERMISSION_DENIED_ERROR,
            str(denied),
            origin=denied.with_traceback(None),
            caller=to_units(denied.caller),
            capability=to_units(denied.capability),
            reason=to_units(denied.reason),
        )

    def conceal(self, thrown: Thrown) -> None:
        """A Package's error can quote a URL, a reply or a bad value with a secret in it."""
        if not self.blueprint.secrets:
            return
        error = thrown.value = self._masked(thrown.value)
        seen = set()
        while isinstance(error, dict) and id(error) not in seen:
            seen.add(id(error))
            self.meter.spend(4 + len(error))
            error.update({name: self._masked(value) for name, value in error.items()})
            if isinstance(error, ErrorInstance):
                error.message, error.cause = self._masked(error.message), self._masked(error.cause)
                error = error.cause

    def _masked(self, value: Value) -> Value:
        if type(value) is not str:
            return value
        self.meter.spend(len(value) >> 3)
        self.meter.new_string(2 * len(value), value.isascii())
        text = from_units(value)
        masked = self.bindings.secrets.mask(text)
        return value if masked == text else to_units(masked)

    @property
    def line(self) -> int | None:
        """The line of the program's latest call out of its own code."""
        return None if self.site is None else self.source.line(self.site.start)

    # Services

    @property
    def deps(self) -> object:
        return self.services.deps

    @property
    def filesystem(self) -> Filesystem:
        return self.services.filesystem()

    @property
    def client(self) -> Client:
        return self.services.client()

    @property
    def models(self) -> ModelServices:
        return self.services.models()

    @property
    def state(self) -> SessionState:
        return self.services.state()

    def wait(self, awaitable: Awaitable[T], timeout: float | None = None) -> T:
        """Block, on any thread, until the run's event loop has awaited `awaitable`.

        It is cancelled after `timeout` seconds (`WaitTimedOut`), and when the run is cancelled or
        out of time (`Fatal`).
        """
        return self.services.wait(awaitable, timeout)

    def on_exit(self, clean_up: Callable[[], object]) -> None:
        """Call `clean_up` when the run ends, however it ends. The last one added goes first."""
        self.services.on_exit(clean_up)
