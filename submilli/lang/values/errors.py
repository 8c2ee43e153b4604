"""Errors that a program can catch. Raise what these functions return: `raise type_error(...)`."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from submilli.lang.numerals import number_text
from submilli.lang.unwind import Site, Trace, Unwind
from submilli.lang.utf16 import to_units
from submilli.lang.values.classes import Class, NativeFunction, NativeType, class_of
from submilli.lang.values.meter import OBJECT_BYTES
from submilli.lang.values.model import UNDEFINED, BigInt, Function, Instance, Value

if TYPE_CHECKING:
    from submilli.lang.values.run import Run


class ErrorInstance(Instance):
    """An `Error`. What JavaScript does not enumerate is in attributes."""

    __slots__ = ("cause", "message", "origin", "trace")

    message: Value
    cause: Value
    trace: Trace
    """From where it was first thrown to where it was last caught."""
    origin: BaseException | None
    """The host exception behind it, such as a denial. A program cannot read or forge it."""

    @classmethod
    def of(cls, guest_class: Class) -> ErrorInstance:
        error = cls()
        error.cls = guest_class
        error.hidden = error.origin = None
        error.message = ""
        error.cause = UNDEFINED
        error.trace = []
        return error


class ErrorType(NativeType):
    """A built-in error class. `fill(run, error, *arguments)` is its constructor's work."""

    __slots__ = ("fill",)

    def __init__(self, name: str, parent: Class | None = None) -> None:
        super().__init__(name, ErrorInstance, parent)
        self.instance_type = ErrorInstance
        self.members["name"] = name
        self.fill: NativeFunction | None = None

    def invoke(self, run: Run, this: Value, args: Sequence[Value]) -> Value:
        return self.construct(run, args)

    def construct(self, run: Run, args: Sequence[Value]) -> Value:
        error = ErrorInstance.of(self)
        if self.fill in (None, ERROR.fill) and len(args) == 1 and type(args[0]) is str:
            run.meter.allocate(2 * OBJECT_BYTES)
            error.message = args[0]
        else:
            run.meter.new_object(1)
            self.initialise(run, error, args)
        return error

    def initialise(self, run: Run, instance: Instance, args: Sequence[Value]) -> None:
        fill = self.fill or ERROR.fill
        assert fill is not None  # The built-ins set it when they are imported.
        fill.invoke(run, UNDEFINED, (instance, *args))


ERROR = ErrorType("Error")
TYPE_ERROR = ErrorType("TypeError", ERROR)
RANGE_ERROR = ErrorType("RangeError", ERROR)
SYNTAX_ERROR = ErrorType("SyntaxError", ERROR)
REFERENCE_ERROR = ErrorType("ReferenceError", ERROR)
URI_ERROR = ErrorType("URIError", ERROR)
AGGREGATE_ERROR = ErrorType("AggregateError", ERROR)
TIMEOUT_ERROR = ErrorType("TimeoutError", ERROR)
PERMISSION_DENIED_ERROR = ErrorType("PermissionDeniedError", ERROR)
QUOTA_EXCEEDED_ERROR = ErrorType("QuotaExceededError", ERROR)

MAX_MESSAGE = 16_384
_LONGEST_QUOTED = 60


class Thrown(Unwind):
    """A guest exception in flight."""

    __slots__ = ("site", "trace", "value")

    def __init__(self, value: Value, trace: Trace | None = None, site: Site | None = None) -> None:
        self.value = value
        self.trace = trace or []
        self.site = site


def throw(
    cls: Class, message: str, *, origin: BaseException | None = None, **fields: Value
) -> Thrown:
    """An error of class `cls`. `message` is host or guest text; `fields` are guest values."""
    error = ErrorInstance.of(cls)
    error.message = to_units(shorten(message, MAX_MESSAGE))
    error.origin = origin
    error.update(fields)
    return Thrown(error)


def error(message: str) -> Thrown:
    return throw(ERROR, message)


def type_error(message: str) -> Thrown:
    return throw(TYPE_ERROR, message)


def range_error(message: str) -> Thrown:
    return throw(RANGE_ERROR, message)


def syntax_error(message: str) -> Thrown:
    return throw(SYNTAX_ERROR, message)


def reference_error(message: str) -> Thrown:
    return throw(REFERENCE_ERROR, message)


def quota_error(message: str) -> Thrown:
    return throw(QUOTA_EXCEEDED_ERROR, message)


def shorten(text: str, length: int = 60) -> str:
    return text if len(text) <= length else text[:length] + "..."


def describe(value: Value) -> str:
    """A few words for a value in a message. Runs no guest code."""
    if type(value) is str:
        if len(value) > _LONGEST_QUOTED:  # Part of a secret could not be recognised and masked.
            return f"a string of {len(value):,} characters"
        return '"' + value.replace("\n", "\\n") + '"'
    if type(value) is float:
        return number_text(value)
    if type(value) is bool:
        return "true" if value else "false"
    if type(value) is BigInt:
        return f"{value.value}n" if value.value.bit_length() < 200 else "a bigint"
    if isinstance(value, list):
        return "an array"
    if isinstance(value, Function):
        return "a function"
    cls = class_of(value)
    if cls is None:
        return "null" if value is None else "undefined"
    return "an object" if cls.name in ("", "Object") else f"an instance of {cls.name}"
