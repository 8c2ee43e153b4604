"""Describes whatever ended a run, in words that name nothing of the host and no secret."""

from __future__ import annotations

from submilli.lang.builtins.text import host_text
from submilli.lang.syntax.diagnostics import CompileError, excerpt
from submilli.lang.syntax.source import Source
from submilli.lang.unwind import MAIN, Fatal, Location, Trace, locations
from submilli.lang.values.classes import NativeType
from submilli.lang.values.convert import to_string
from submilli.lang.values.errors import ErrorInstance, Thrown, describe, shorten
from submilli.lang.values.members import get_property
from submilli.lang.values.model import Value, is_primitive
from submilli.policy import AuditFailure, Denied
from submilli.runtime.result import RunError
from submilli.stdlib.context import SessionRun

_MAX_MESSAGE = 16_384
_MAX_NAME = 200

Place = tuple[int | None, int | None, str, tuple[Location, ...]]
"""The line, column, excerpt and stack of a `RunError`."""


def uncaught(run: SessionRun, thrown: Thrown) -> RunError:
    """Call it inside the run: reading an error's `name` or `message` can run the program's code."""
    value = thrown.value
    try:
        name, message = _name_and_message(run, value)
    except Thrown:
        name, message = None, describe(value)
    mask = run.bindings.secrets.mask
    name = name and shorten(mask(host_text(run.meter, name)), _MAX_NAME)
    message = shorten(mask(host_text(run.meter, message)), _MAX_MESSAGE)
    place = _place(run.source, thrown.trace)
    origin = value.origin if isinstance(value, ErrorInstance) else None
    if not isinstance(origin, Denied):
        return RunError("runtime_error", message, name, *place, cause=origin)
    return RunError(
        "permission_denied",
        message,
        name,
        *place,
        caller=origin.caller,
        capability=origin.capability,
        source=origin.source,
    )


def _name_and_message(run: SessionRun, value: Value) -> tuple[str | None, str]:
    if is_primitive(value):
        return None, to_string(run, value)
    if not isinstance(value, ErrorInstance):
        from submilli.lang.builtins.json import stringify

        text = stringify(run, value)
        return None, text if isinstance(text, str) else describe(value)
    name = to_string(run, get_property(run, value, "name"))
    if name == "Error" and not isinstance(value.cls, NativeType):
        name = value.cls.name or name  # A subclass that never set its `name`.
    return name, to_string(run, get_property(run, value, "message"))


def not_compiled(error: CompileError) -> RunError:
    first = next(found for found in error.diagnostics if found.severity == "error")
    return RunError(
        "compile_error",
        str(error),
        line=first.line,
        column=first.column,
        diagnostics=tuple(error.diagnostics),
    )


def stopped(source: Source, fatal: Fatal) -> RunError:
    return RunError(fatal.kind, fatal.message, None, *_place(source, fatal.trace))


def crashed(error: BaseException) -> RunError:
    if isinstance(error, RecursionError):
        return RunError("stack_exhausted", "the program is nested too deeply for the stack")
    if isinstance(error, MemoryError):
        return RunError("memory_exhausted", "the host has no memory left for the program")
    if isinstance(error, AuditFailure):
        message = "the audit record could not be written, so the run was stopped"
        return RunError("internal_error", message, cause=error.__cause__)
    message = "the runtime failed; this is not the program's fault"
    return RunError("internal_error", message, cause=error)


def _place(source: Source, trace: Trace) -> Place:
    stack = tuple(locations(trace))
    own = next((location for location in stack if location.owner == MAIN), None)
    if own is None:
        return None, None, "", stack
    start = source.offset(own.line, own.column)
    return own.line, own.column, excerpt(source, start, start + 1), stack
