"""What a run gives back. A program's fault is part of it, and is never raised unasked."""

from __future__ import annotations

from itertools import groupby
from typing import TYPE_CHECKING, Any, Literal, NamedTuple

from attrs import frozen

from submilli.errors import SubmilliError
from submilli.lang.unwind import FatalKind, Location

if TYPE_CHECKING:
    from submilli.lang.syntax.diagnostics import Diagnostic
    from submilli.policy import Call, Gate
    from submilli.runtime.output import Output

ErrorKind = Literal["compile_error", "runtime_error", "permission_denied"] | FatalKind


class Usage(NamedTuple):
    fuel: int = 0
    peak_memory: int = 0
    """Bytes. An upper bound, since garbage counts until the limit forces a recount."""
    compile_seconds: float = 0.0
    run_seconds: float = 0.0
    model_tokens: int = 0

    @property
    def wall_seconds(self) -> float:
        return self.compile_seconds + self.run_seconds


@frozen(eq=False, repr=False)
class RunError:
    """Why a run failed. `str()` is the whole report, which names nothing of the host."""

    kind: ErrorKind
    message: str
    """For a compile error, every diagnostic in full."""
    name: str | None = None
    """The class of an uncaught error."""
    line: int | None = None
    """In the program, even if the error arose inside a Package."""
    column: int | None = None
    excerpt: str = ""
    stack: tuple[Location, ...] = ()
    """Innermost first."""
    diagnostics: tuple[Diagnostic, ...] = ()
    caller: str | None = None
    capability: str | None = None
    source: str | None = None
    """What made a denial: `policy`, `invariant`, `read_only`, `human` or `admin`."""
    cause: BaseException | None = None
    """The host's own exception, such as that of a Python function. Keep it from the model."""

    def __str__(self) -> str:
        if self.kind == "compile_error":
            return self.message
        label = self.name or ("uncaught" if self.kind == "runtime_error" else self.kind)
        header = f"error: {label}: {self.message}" if self.message else f"error: {label}"
        frames = [f"    at {location}" for location, _ in groupby(self.stack)]  # Recursion, once.
        return "\n".join(filter(None, [header, self.excerpt, *frames]))

    def __repr__(self) -> str:
        return f"RunError(kind={self.kind!r}, line={self.line}, message={self.message!r})"


class ProgramError(SubmilliError):
    """From `Result.raise_for_error()`."""

    def __init__(self, error: RunError) -> None:
        super().__init__(error)
        self.error = error


@frozen(eq=False, repr=False)
class Result:
    _output: Output | None
    error: RunError | None
    console: list[str]
    """What the program logged, also if it failed."""
    warnings: tuple[Diagnostic, ...]
    usage: Usage
    _gate: Gate

    @property
    def ok(self) -> bool:
        return self.error is None

    @property
    def value(self) -> Any:
        """What `main` returned, as plain data. Whole numbers are `int`."""
        return None if self._output is None else self._output.value

    @property
    def text(self) -> str | None:
        """A string as it is, anything else as JSON. `None` for `void` and after an error."""
        return None if self._output is None else self._output.text

    @property
    def calls(self) -> tuple[Call, ...]:
        """The gated calls and their decisions, in order: at most the first and last 500."""
        return self._gate.calls

    @property
    def calls_omitted(self) -> int:
        return self._gate.calls_omitted

    def raise_for_error(self) -> None:
        if self.error is not None:
            raise ProgramError(self.error) from self.error.cause

    def for_model(self, max_chars: int = 8000) -> str:
        """Text for the model that wrote the program. After a failure it says what took effect."""
        from submilli.runtime.reports import for_model

        return for_model(self, max_chars)

    def to_dict(self) -> dict[str, Any]:
        """`ok`, `text`, `console`, `error`, `calls` and `usage`, ready for `json.dumps`."""
        from submilli.runtime.reports import as_data

        return as_data(self)

    def __repr__(self) -> str:
        return f"Result(text={self.text!r})" if self.ok else f"Result(error={self.error!r})"
