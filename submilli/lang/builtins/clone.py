"""`structuredClone`: https://html.spec.whatwg.org/#structuredserializeinternal"""

from __future__ import annotations

from submilli.lang.values.classes import NativeFunction, base_of, class_of
from submilli.lang.values.errors import ERROR, ErrorInstance, ErrorType, describe, throw
from submilli.lang.values.keyed import Keyed
from submilli.lang.values.members import get_property
from submilli.lang.values.model import Counted, Value, is_primitive
from submilli.lang.values.properties import plain_fields
from submilli.lang.values.run import Run

DATA_CLONE_ERROR = ErrorType("DataCloneError", ERROR)

_COPIED_BY_CONSTRUCTOR = ("Date", "Map", "RegExp", "Set", "Uint8Array")
_BOOKKEEPING_BYTES = 100


class _Cloner(Counted):
    """A container is copied flat when it is met, and its parts are replaced later: no recursion."""

    __slots__ = ("_copies", "_originals", "_run", "_unfinished")

    def __init__(self, run: Run) -> None:
        self._run = run
        self._copies: dict[int, Value] = {}
        self._originals: list[Value] = []  # Kept, so that no `id` is used again.
        self._unfinished: list[Value] = []

    def clone(self, value: Value) -> Value:
        result = self._copy(value)
        while self._unfinished:
            self._finish(self._unfinished.pop())
        return result

    def _copy(self, value: Value) -> Value:
        if is_primitive(value):
            return value
        copy = self._copies.get(id(value))
        if copy is None:
            self._run.meter.spend(12)
            self._run.meter.allocate(_BOOKKEEPING_BYTES)
            copy = self._copies[id(value)] = self._flat_copy(base_of(value))
            self._originals.append(value)
            self._unfinished.append(copy)
        return copy

    def _flat_copy(self, value: Value) -> Value:
        run = self._run
        if isinstance(value, list):
            run.meter.new_array(len(value))
            return list(value)
        if isinstance(value, ErrorInstance):
            return self._copy_error(value)
        if isinstance(value, dict):
            fields = plain_fields(run, value)
            run.meter.new_object(len(fields))
            return fields.copy()
        cls = class_of(value)
        if cls is not None and cls.name in _COPIED_BY_CONSTRUCTOR:
            return cls.construct(run, [value])
        raise throw(DATA_CLONE_ERROR, f"Only data can be cloned, not {describe(value)}")

    def _copy_error(self, error: ErrorInstance) -> ErrorInstance:
        """As in JavaScript, it loses its fields and any class of the program's."""
        self._run.meter.new_object(4)
        cls = error.cls
        while not isinstance(cls, ErrorType):
            cls = cls.parent or ERROR
        copy = ErrorInstance.of(cls)
        copy.message = get_property(self._run, error, "message")
        copy.cause = get_property(self._run, error, "cause")
        copy.trace = error.trace.copy()
        return copy

    def _finish(self, copy: Value) -> None:
        run = self._run
        if isinstance(copy, ErrorInstance):
            copy.cause = self._copy(copy.cause)
        elif isinstance(copy, (list, dict)):
            run.meter.spend(2 * len(copy))
            for place, item in enumerate(copy) if isinstance(copy, list) else copy.items():
                if not is_primitive(item):
                    copy[place] = self._copy(item)
        elif isinstance(copy, Keyed):
            run.meter.spend(8 * len(copy.entries))
            pairs = list(copy.pairs(run))
            copy.clear(run)
            for key, item in pairs:
                copy.put(run, self._copy(key), self._copy(item))


def structured_clone(run: Run, value: Value) -> Value:
    return _Cloner(run).clone(value)


GLOBALS = {"structuredClone": NativeFunction("structuredClone", structured_clone)}
