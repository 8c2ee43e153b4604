"""The `Intl` namespace. Each formatter's code loads when the first one is made."""

from __future__ import annotations

from collections.abc import Sequence
from importlib import import_module
from typing import TYPE_CHECKING, ClassVar

from submilli.lang.values.classes import Namespace, NativeType
from submilli.lang.values.model import UNDEFINED, Function, HostObject, Value
from submilli.lang.values.orderings import ITEM, Ordering, SortKey, Term

if TYPE_CHECKING:
    from submilli.lang.values.run import Run

_BYTES = 400


class Service(HostObject):
    """An `Intl` object: options that were read once, and the one method that uses them."""

    __slots__ = ()

    method_name: ClassVar[str] = "format"
    arity: ClassVar[int] = 1

    def __init__(self, run: Run, locales: Value, options: Value) -> None:
        raise NotImplementedError

    def apply(self, run: Run, *args: Value) -> Value:
        """Takes exactly `arity` arguments."""
        raise NotImplementedError

    def footprint(self) -> int:
        return _BYTES


class NumberService(Service):
    __slots__ = ()


class DateService(Service):
    __slots__ = ()

    @property
    def zone_name(self) -> str:
        raise NotImplementedError

    def parts(self, run: Run, date: Value) -> list[tuple[str, str]]:
        """The pieces of the text, each after its type."""
        raise NotImplementedError


class ListService(Service):
    __slots__ = ()


class PluralService(Service):
    __slots__ = ()

    method_name = "select"


class RelativeTimeService(Service):
    __slots__ = ()

    arity = 2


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

    def ordering(self) -> Ordering | None:
        if not isinstance(self._service, CollationService):
            return None
        collator = Term("outer", value=0)
        return Ordering([SortKey(ITEM, False, "compare", (collator,))], [self._service])


def _bound_method(run: Run, service: Service) -> Function:
    run.meter.allocate(96)
    return _BoundMethod(service)


INTL = Namespace("Intl")


def _define(name: str, service: type[Service], module: str) -> NativeType:
    """`module` has the implementation, which is the only subclass of `service`."""

    def make(run: Run, locales: Value = UNDEFINED, options: Value = UNDEFINED) -> Service:
        import_module(f"{__package__}.{module}")
        run.meter.spend(10)
        run.meter.allocate(_BYTES)
        return service.__subclasses__()[0](run, locales, options)

    native = INTL.members[name] = NativeType(name, service)
    native.conversion(native.constructor(make))
    native.getter(service.method_name)(_bound_method)
    return native


_define("NumberFormat", NumberService, "numbers")
_define("Collator", CollationService, "collation")
_define("ListFormat", ListService, "phrases")
_define("PluralRules", PluralService, "phrases")
_define("RelativeTimeFormat", RelativeTimeService, "phrases")
_DATE_FORMAT = _define("DateTimeFormat", DateService, "dates")


@_DATE_FORMAT.method("formatToParts")
def _to_parts(run: Run, service: DateService, date: Value = UNDEFINED) -> list[Value]:
    run.meter.spend(100)
    run.meter.allocate(16 * _BYTES)
    return [{"type": kind, "value": text} for kind, text in service.parts(run, date)]


@_DATE_FORMAT.method("resolvedOptions")
def _resolved_options(run: Run, service: DateService) -> dict[str, Value]:
    run.meter.new_object(4)
    zone = service.zone_name
    return {"locale": "en-US", "calendar": "gregory", "numberingSystem": "latn", "timeZone": zone}
