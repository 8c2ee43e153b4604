"""The values. Making one pays for it, and checks that it is within the supported range."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING, ClassVar, NamedTuple

from submilli.lang.builtins.date.calendar import day_of
from submilli.lang.builtins.date.zones import Zone
from submilli.lang.builtins.temporal.units import (
    DAY,
    HOUR,
    LENGTHS,
    NANOSECOND,
    ONE_DAY,
    ONE_SECOND,
    sign_of,
    split,
)
from submilli.lang.values.classes import Namespace, NativeType
from submilli.lang.values.errors import range_error
from submilli.lang.values.model import HostObject

if TYPE_CHECKING:
    from submilli.lang.values.run import Run

LAST_MOMENT = 100_000_000 * ONE_DAY
LEAP_YEAR = 1972
"""The year of a month and day that have none."""

_FUEL = 25
_BYTES = 192


def require_within(value: int, first: int, last: int) -> int:
    if not first <= value <= last:
        raise range_error("The date is out of range: years run from -271821 to 275760")
    return value


class TemporalValue(HostObject):
    __slots__ = ()

    def __init__(self, run: Run) -> None:
        run.meter.spend(_FUEL)
        run.meter.allocate(_BYTES)


class Point(TemporalValue):
    """A value that has a place in time, on a wall clock's face, or in the calendar."""

    __slots__ = ("clock", "position")

    clock: int
    position: int
    """What orders values of one type: the moment if there is one, or else the clock."""

    first: ClassVar[int] = -LAST_MOMENT
    last: ClassVar[int] = LAST_MOMENT

    def __init__(self, run: Run, position: int) -> None:
        super().__init__(run)
        self.clock = self.position = require_within(position, self.first, self.last)

    @property
    def day(self) -> int:
        return self.clock // ONE_DAY

    @property
    def time(self) -> int:
        return self.clock % ONE_DAY


class Instant(Point):
    __slots__ = ()


class ZonedDateTime(Point):
    __slots__ = ("zone",)

    def __init__(self, run: Run, moment: int, zone: Zone) -> None:
        super().__init__(run, moment)
        self.zone = zone
        self.clock = clock_at(zone, moment)

    @property
    def offset(self) -> int:
        return self.clock - self.position


class PlainDate(Point):
    """Its clock is at midnight."""

    __slots__ = ()

    first = -LAST_MOMENT - ONE_DAY


class PlainTime(Point):
    """Its clock is within the first day."""

    __slots__ = ()


class PlainDateTime(Point):
    __slots__ = ()

    first = -LAST_MOMENT - ONE_DAY + 1
    last = LAST_MOMENT + ONE_DAY - 1


class PlainYearMonth(Point):
    """Its clock is at the start of the month."""

    __slots__ = ()

    first = day_of(-271_821, 4, 1) * ONE_DAY


class PlainMonthDay(Point):
    """Its clock is in `LEAP_YEAR`."""

    __slots__ = ()


def clock_at(zone: Zone, moment: int) -> int:
    return moment + zone.offset_at(moment // ONE_SECOND) * ONE_SECOND


class Span(NamedTuple):
    """A duration as arithmetic sees it, with all units below a day as nanoseconds."""

    years: int = 0
    months: int = 0
    weeks: int = 0
    days: int = 0
    time: int = 0

    @property
    def sign(self) -> int:
        return sign_of(sum(self))

    @property
    def flat(self) -> int:
        """The days and the time, at 24 hours a day."""
        return self.days * ONE_DAY + self.time

    def ending_in(self, unit: int, count: int) -> Span:
        """Its larger units, then `count` of `unit`."""
        return Span(*(*self[:unit], count))

    def negated(self) -> Span:
        return Span(-self.years, -self.months, -self.weeks, -self.days, -self.time)


class Duration(TemporalValue):
    __slots__ = ("fields", "span")

    def __init__(self, run: Run, fields: Iterable[int]) -> None:
        super().__init__(run)
        run.meter.spend(_FUEL)
        run.meter.allocate(self.footprint() + 600)
        self.fields = exact = tuple(fields)
        """One for each unit."""
        if min(exact) < 0 < max(exact):
            raise range_error("A duration's fields must not have mixed signs")
        time = sum(map(int.__mul__, exact[HOUR:], LENGTHS[HOUR:]))
        self.span = span = Span(exact[0], exact[1], exact[2], exact[3], time)
        if max(map(abs, exact[:DAY])) >= 2**32 or abs(span.flat) >= 2**53 * ONE_SECOND:
            raise range_error("The duration is too long")

    @classmethod
    def balanced(cls, run: Run, span: Span, largest: int) -> Duration:
        """With the time spread over the units from `largest` down, or from days."""
        fields = [*span[:HOUR], 0, 0, 0, 0, 0, 0]
        rest = span.time
        for unit in range(max(largest, DAY), NANOSECOND + 1):
            if rest:
                whole, rest = split(rest, LENGTHS[unit])
                fields[unit] += int(float(whole))  # A field is a JavaScript number.
        return cls(run, fields)

    @property
    def largest(self) -> int:
        """The largest unit that it uses."""
        return next((unit for unit, field in enumerate(self.fields) if field), NANOSECOND)


TEMPORAL = Namespace("Temporal")


def _export(kind: type[TemporalValue]) -> NativeType:
    native = TEMPORAL.members[kind.__name__] = NativeType(kind.__name__, kind)
    return native


INSTANT = _export(Instant)
ZONED = _export(ZonedDateTime)
DATE = _export(PlainDate)
TIME = _export(PlainTime)
DATE_TIME = _export(PlainDateTime)
YEAR_MONTH = _export(PlainYearMonth)
MONTH_DAY = _export(PlainMonthDay)
DURATION = _export(Duration)
