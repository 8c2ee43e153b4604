"""The error classes: https://tc39.es/ecma262/#sec-error-objects"""

from __future__ import annotations

from submilli.lang.builtins.text import concatenate
from submilli.lang.unwind import MAIN, locations
from submilli.lang.utf16 import to_units
from submilli.lang.values import errors
from submilli.lang.values.classes import NativeFunction
from submilli.lang.values.convert import to_string
from submilli.lang.values.errors import AGGREGATE_ERROR, ERROR, ErrorInstance
from submilli.lang.values.iteration import to_list
from submilli.lang.values.members import get_property
from submilli.lang.values.meter import KEY_BYTES, OBJECT_BYTES
from submilli.lang.values.model import UNDEFINED, Value
from submilli.lang.values.run import Run

GLOBALS = {
    cls.name: cls
    for cls in (
        AGGREGATE_ERROR,
        ERROR,
        errors.PERMISSION_DENIED_ERROR,
        errors.QUOTA_EXCEEDED_ERROR,
        errors.RANGE_ERROR,
        errors.REFERENCE_ERROR,
        errors.SYNTAX_ERROR,
        errors.TIMEOUT_ERROR,
        errors.TYPE_ERROR,
        errors.URI_ERROR,
    )
}

# Keys in `Instance.hidden`, for what JavaScript does not enumerate.
ERRORS = object()
_STACK = object()


def _fill(run: Run, error: ErrorInstance, message: Value, options: Value) -> None:
    run.meter.allocate(OBJECT_BYTES)
    if message is not UNDEFINED:
        error.message = to_string(run, message)
    if isinstance(options, dict):
        error.cause = get_property(run, options, "cause")


def _fill_aggregate(
    run: Run, error: ErrorInstance, items: Value, message: Value, options: Value
) -> None:
    _fill(run, error, message, options)
    set_errors(run, error, to_list(run, items))


def _fill_denial(
    run: Run, error: ErrorInstance, message: Value, caller: Value, capability: Value, reason: Value
) -> None:
    _fill(run, error, message, UNDEFINED)
    run.meter.allocate(3 * KEY_BYTES)
    error.update(caller=caller, capability=capability, reason=reason)


ERROR.fill = NativeFunction("Error", _fill)
AGGREGATE_ERROR.fill = NativeFunction("AggregateError", _fill_aggregate)
errors.PERMISSION_DENIED_ERROR.fill = NativeFunction("PermissionDeniedError", _fill_denial)


@ERROR.static("isError")
def is_error(run: Run, value: Value) -> bool:
    return isinstance(value, ErrorInstance)


@ERROR.getter("message")
def get_message(run: Run, error: ErrorInstance) -> Value:
    return error.message


@ERROR.setter("message")
def set_message(run: Run, error: ErrorInstance, message: Value) -> Value:
    run.require_mutable(error)
    error.message = message
    return UNDEFINED


@ERROR.getter("cause")
def get_cause(run: Run, error: ErrorInstance) -> Value:
    return error.cause


@ERROR.setter("cause")
def set_cause(run: Run, error: ErrorInstance, cause: Value) -> Value:
    run.require_mutable(error)
    error.cause = cause
    return UNDEFINED


def _hide(run: Run, error: ErrorInstance, key: object, value: Value) -> Value:
    run.require_mutable(error)
    run.meter.new_object(1)
    error.hide(key, value)
    return UNDEFINED


@AGGREGATE_ERROR.getter("errors")
def get_errors(run: Run, error: ErrorInstance) -> Value:
    return (error.hidden or {}).get(ERRORS, UNDEFINED)


@AGGREGATE_ERROR.setter("errors")
def set_errors(run: Run, error: ErrorInstance, items: Value) -> Value:
    return _hide(run, error, ERRORS, items)


@ERROR.getter("stack")
def get_stack(run: Run, error: ErrorInstance) -> Value:
    if error.hidden is not None and _STACK in error.hidden:
        return error.hidden[_STACK]
    return concatenate(run, [to_text(run, error), *frame_lines(run, error)], "\n")


@ERROR.setter("stack")
def set_stack(run: Run, error: ErrorInstance, stack: Value) -> Value:
    return _hide(run, error, _STACK, stack)


def frame_lines(run: Run, error: ErrorInstance) -> list[str]:
    run.meter.spend(20 * len(error.trace))
    return [to_units(f"    at {place}") for place in locations(error.trace) if place.owner == MAIN]


@ERROR.method("toString")
def to_text(run: Run, error: ErrorInstance) -> str:
    name, message = get_property(run, error, "name"), get_property(run, error, "message")
    name = "Error" if name is UNDEFINED else to_string(run, name)
    message = "" if message is UNDEFINED else to_string(run, message)
    return concatenate(run, [part for part in (name, message) if part], ": ")
