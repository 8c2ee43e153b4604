"""One run of one program, from its place in the session's queue to its `Result`."""

from __future__ import annotations

import threading
from collections.abc import Awaitable, Callable
from contextlib import suppress
from contextvars import ContextVar
from time import perf_counter
from typing import TYPE_CHECKING, TypeVar

from submilli.errors import SessionError
from submilli.lang.interpret import run_program
from submilli.lang.syntax.diagnostics import CompileError, Diagnostic
from submilli.lang.syntax.source import Source
from submilli.lang.unwind import Fatal
from submilli.lang.values.errors import Thrown
from submilli.lang.values.meter import Meter
from submilli.policy import ApprovalRequest, AuditFailure
from submilli.runtime import failures
from submilli.runtime.output import Output, render
from submilli.runtime.result import Result, RunError, Usage
from submilli.stdlib.context import Passthrough, SessionRun

if TYPE_CHECKING:
    from asyncio import AbstractEventLoop

    from submilli.net import Client
    from submilli.runtime.workspace import Workspace
    from submilli.stdlib.providers.budgets import ModelServices
    from submilli.stdlib.session.state import SessionState
    from submilli.vfs import Filesystem

T = TypeVar("T")

_CANCELLED = RunError("cancelled", "the run was cancelled")

_enclosing: ContextVar[tuple[Execution, ...]] = ContextVar("submilli_runs", default=())


class Execution:
    """Also the `Services` of its run."""

    def __init__(
        self, workspace: Workspace, source: Source, on_console: Callable[[str], object] | None
    ) -> None:
        self.loop: AbstractEventLoop | None = None
        """Where coroutines are awaited: the caller's loop, or else a private one on first use."""
        self.turn = threading.Lock()
        """Held while earlier runs of the session are unfinished."""
        self._workspace = workspace
        self._source = source
        self._on_console = on_console
        self._gate = workspace.bindings.gate(None if workspace.approve is None else self._ask)
        self._lock = threading.RLock()
        self._cancelled = False
        self._run: SessionRun | None = None
        self._result: Result | None = None
        self._clean_ups: list[Callable[[], object]] = []
        self._models: ModelServices | None = None
        self._warnings: tuple[Diagnostic, ...] = ()
        self._started = 0.0
        self._compiled: float | None = None
        for outer in _enclosing.get():
            if outer._workspace is workspace and outer._result is None:
                raise SessionError(
                    "a function that a program called cannot run another program in the same "
                    "session, which would wait for itself: open another session"
                )
        workspace.join(self)

    def perform(self) -> Result:
        """Wait for this run's turn, then run it on this thread."""
        token = _enclosing.set((*_enclosing.get(), self))
        try:
            outcome = self._attempt()
        except BaseException as error:
            self.cancel()
            self._finish(_CANCELLED)
            if not isinstance(error, Passthrough):
                raise
            passed = error.error
        else:
            return self._finish(outcome)
        finally:
            _enclosing.reset(token)
        raise passed

    def cancel(self) -> None:
        """Safe from any thread, and from a signal handler."""
        self._cancelled = True
        if (run := self._run) is not None:
            run.meter.cancel()
        self._workspace.wake(self)

    def overdue(self) -> Fatal | None:
        """Why the run should have ended by now, if it should."""
        try:
            if (run := self._run) is not None:
                run.meter.poll(run.site)
        except Fatal as fatal:
            return fatal
        return None

    def abandon(self) -> Result:
        """Finish a run whose thread is blocked. When it wakes, its next step ends it."""
        fatal, run = self.overdue(), self._run
        self.cancel()
        if fatal is None or run is None:
            return self._finish(_CANCELLED)
        return self._finish(RunError(fatal.kind, fatal.message, line=run.line))

    def _attempt(self) -> Output | RunError | None:
        self.turn.acquire()
        run = self._begin()
        if run is None:
            return _CANCELLED
        try:
            if self._gate.audit is not None:
                self._gate.audit.started(self._source.text)
            return run.enter(self._interpret, run)
        except CompileError as error:
            return failures.not_compiled(error)
        except Fatal as fatal:
            return failures.stopped(self._source, fatal)
        except (Exception, AuditFailure) as error:
            return failures.crashed(error)

    def _begin(self) -> SessionRun | None:
        workspace = self._workspace
        limits = workspace.shared.limits
        meter = Meter(limits.fuel, limits.memory, limits.timeout)
        run = SessionRun(
            meter,
            limits.stack,
            self._source,
            workspace.shared.blueprint,
            workspace.bindings,
            self._gate,
            self,
        )
        if self._on_console is not None:
            run.on_log = self._log
        with self._lock:
            if self._cancelled:
                return None
            self._started = perf_counter()
            self._run = run
        if self._cancelled:
            meter.cancel()
        return run

    def _interpret(self, run: SessionRun) -> Output | RunError | None:
        unit, self._warnings, _ = self._workspace.compiler.compile(self._source, run.meter)
        self._compiled = perf_counter()
        run.meter.poll()
        try:
            returned = run_program(run, unit)
            return render(run, returned)
        except Thrown as thrown:
            return failures.uncaught(run, thrown)

    def _log(self, line: str) -> None:
        if self._on_console is not None and self._result is None:
            try:
                self._on_console(self._workspace.bindings.secrets.mask(line))
            except Exception as error:
                raise Passthrough(error) from None

    def _finish(self, outcome: Output | RunError | None) -> Result:
        """The first call ends the run and frees the session. Later ones give the same result."""
        with self._lock:
            if self._result is None:
                try:
                    self._result = self._settle(outcome)
                finally:
                    self._run = None
                    self._workspace.leave(self)
            return self._result

    def _settle(self, outcome: Output | RunError | None) -> Result:
        run, usage, console = self._run, Usage(), []
        if run is not None:
            usage = self._usage(run.meter)
            console = list(map(run.bindings.secrets.mask, run.console))
            try:
                self._clean_up()
                self._record(outcome, usage)
            except AuditFailure as error:
                outcome = failures.crashed(error)
        if isinstance(outcome, RunError):
            return Result(None, outcome, console, self._warnings, usage, self._gate)
        return Result(outcome, None, console, self._warnings, usage, self._gate)

    def _usage(self, meter: Meter) -> Usage:
        now = perf_counter()
        compiled = self._compiled or now
        tokens = 0 if self._models is None else self._models.model_tokens
        return Usage(
            meter.fuel_used, meter.peak_memory, compiled - self._started, now - compiled, tokens
        )

    def _clean_up(self) -> None:
        while self._clean_ups:
            # The run's outcome stands, and the other clean-ups are still owed.
            with suppress(Exception, Fatal, Thrown):
                self._clean_ups.pop()()
        self._workspace.end_run()

    def _record(self, outcome: Output | RunError | None, usage: Usage) -> None:
        if self._gate.audit is not None:
            self._gate.audit.finished(
                outcome.kind if isinstance(outcome, RunError) else None,
                fuel=usage.fuel,
                memory_peak=usage.peak_memory,
                model_tokens=usage.model_tokens,
                wall_ms=usage.wall_seconds * 1000,
            )

    def _meter(self) -> Meter:
        run = self._run
        if run is None:
            raise Fatal("cancelled", _CANCELLED.message)
        return run.meter

    def _ask(self, request: ApprovalRequest, seconds: float) -> object:
        from submilli.runtime.waiting import ask

        assert self._workspace.approve is not None
        return ask(self._workspace.approve, request, seconds, self._meter(), self.wait)

    # Services

    @property
    def deps(self) -> object:
        return self._workspace.deps

    def filesystem(self) -> Filesystem:
        if self._run is None:
            raise Fatal("cancelled", _CANCELLED.message)
        return self._workspace.filesystem()

    def client(self) -> Client:
        return self._workspace.client()

    def state(self) -> SessionState:
        return self._workspace.state()

    def models(self) -> ModelServices:
        if self._models is None:
            self._models = self._workspace.shared.model_services()
            self.on_exit(self._models.close)
        return self._models

    def wait(self, awaitable: Awaitable[T], timeout: float | None) -> T:
        from submilli.runtime.loops import await_on

        with self._lock:
            meter = self._meter()
            if self.loop is None:
                private = self._workspace.shared.private_loop()
                self.loop = private.borrow()
                self.on_exit(private.give_back)
        return await_on(self.loop, awaitable, timeout, meter)

    def on_exit(self, clean_up: Callable[[], object]) -> None:
        self._clean_ups.append(clean_up)
