"""The `Intl` namespace. Each formatter's code loads when the first one is made."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, ClassVar

from submilli.lang.values.classes import Namespace, NativeType
from submilli.lang.values.model import UNDEFINED, Function, HostObject, SortKey, Value

if TYPE_CHECKING:
    from submilli.lang.values.run import Run

_BYTES = 400


class Service(HostObject):
    """An `Intl` object: options that were read once, and the one method that uses them."""

    __slots__ = ()

    method_name: ClassVar[str] = "format"
    arity: ClassVar[int] = 1

    def apply(self, run: Run, *args: Value) -> Value:
        """Takes exactly `arity` arguments."""
        raise NotImplementedError

    def sort_keys(self) -> tuple[SortKey, ...] | None:
        return None

    def footprint(self) -> int:
        return _BYTES


class NumberService(Service):
    __slots__ = ()


class DateService(Service):
    __slots__ = ()


class CollationService(Service):
    __slots__ = ()

    method_name = "compare"
    arity = 2


class _BoundMethod(Function):
    """It works apart from its object, as in `amounts.map(money.format)`."""

    __slots__ = ("_service",)

    def __init__(self, service: Service) -> None:
        self._service = service

    @property
    def name(self) -> str:
        return ""

    @property
    def length(self) -> int:
        return self._service.arity

    @property
    def wanted(self) -> int:
        return self._service.arity

    def invoke(self, run: Run, this: Value, args: Sequence[Value]) -> Value:
        service = self._service
        return service.apply(run, *(*args, UNDEFINED, UNDEFINED)[: service.arity])

    def sort_keys(self) -> tuple[SortKey, ...] | None:
        return self._service.sort_keys()


def _number_format(run: Run, locales: Value = UNDEFINED, options: Value = UNDEFINED) -> Service:
    from submilli.lang.builtins.intl.numbers import NumberFormat

    run.meter.allocate(_BYTES)
    return NumberFormat(run, locales, options)


def _date_format(run: Run, locales: Value = UNDEFINED, options: Value = UNDEFINED) -> Service:
    from submilli.lang.builtins.intl.dates import DateFormat

    run.meter.allocate(_BYTES)
    return DateFormat(run, locales, options)


def _collator(run: Run, locales: Value = UNDEFINED, options: Value = UNDEFINED) -> Service:
    from submilli.lang.builtins.intl.collation import Collator

    run.meter.allocate(_BYTES)
    return Collator(run, locales, options)


def _bound_method(run: Run, service: Service) -> Function:
    run.meter.allocate(96)
    return _BoundMethod(service)


INTL = Namespace("Intl")

for _name, _service, _make in (
    ("NumberFormat", NumberService, _number_format),
    ("DateTimeFormat", DateService, _date_format),
    ("Collator", CollationService, _collator),
):
    _type = INTL.members[_name] = NativeType(_name, _service)
    _type.conversion(_type.constructor(_make))
    _type.getter(_service.method_name)(_bound_method)
