"""The members of the five types that have no zone, and the conversions between all types."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from submilli.lang.builtins.date.calendar import date_of, days_in_month, iso_date
from submilli.lang.builtins.date.zones import Zone
from submilli.lang.builtins.intl.options import Options, read_options
from submilli.lang.builtins.temporal import fields, iso, reading, shared
from submilli.lang.builtins.temporal.arithmetic import add_to_day, moment_of, start_of_day
from submilli.lang.builtins.temporal.model import (
    DATE,
    DATE_TIME,
    LEAP_YEAR,
    MONTH_DAY,
    TIME,
    YEAR_MONTH,
    ZONED,
    PlainDate,
    PlainDateTime,
    PlainMonthDay,
    PlainTime,
    PlainYearMonth,
    Point,
    Span,
    ZonedDateTime,
)
from submilli.lang.builtins.temporal.options import (
    calendar_note,
    disambiguation,
    for_round,
    for_text,
    rejects,
)
from submilli.lang.builtins.temporal.units import DAY, HOUR, MONTH, ONE_DAY, YEAR, split
from submilli.lang.values.members import get_property
from submilli.lang.values.model import UNDEFINED, Value, is_primitive

if TYPE_CHECKING:
    from submilli.lang.values.run import Run

_DAY_FIELDS = ("year", "month", "day")


def _positional(run: Run, names: Sequence[str], args: Sequence[Value]) -> fields.Fields:
    """A constructor's arguments. Only those of the time may be left out."""
    run.meter.spend(30)
    given = dict.fromkeys(names, UNDEFINED) | dict(zip(names, args, strict=False))
    return {
        name: fields.integer(run, name, value)
        for name, value in given.items()
        if value is not UNDEFINED or name in _DAY_FIELDS
    }


def _in_whole_days(span: Span) -> Span:
    return span._replace(days=split(span.flat, ONE_DAY)[0], time=0)


# PlainDate

fields.define_date_getters(DATE)


@DATE.constructor
def new_date(run: Run, *args: Value) -> PlainDate:
    return PlainDate(run, reading.clock_from(_positional(run, _DAY_FIELDS, args), reject=True))


@shared.arithmetic(DATE, reading.to_date, range(YEAR, DAY + 1), DAY)
def add_to_date(run: Run, date: PlainDate, span: Span, reject: bool) -> PlainDate:
    return PlainDate(run, add_to_day(date.day, _in_whole_days(span), reject) * ONE_DAY)


@DATE.method("with")
def change_date(run: Run, date: PlainDate, item: Value, options: Value = UNDEFINED) -> PlainDate:
    given = fields.changed(run, date, item, fields.DATE)
    return PlainDate(run, reading.clock_from(given, rejects(run, options)))


@DATE.method("toZonedDateTime")
def date_in_zone(run: Run, date: PlainDate, item: Value) -> ZonedDateTime:
    name = time = UNDEFINED
    if not is_primitive(item):
        name, time = get_property(run, item, "timeZone"), get_property(run, item, "plainTime")
    return on_day(run, reading.to_zone(run, item if name is UNDEFINED else name), date.day, time)


def on_day(run: Run, zone: Zone, day: int, time: Value) -> ZonedDateTime:
    run.meter.spend(40)
    if time is UNDEFINED:
        return ZonedDateTime(run, start_of_day(zone, day), zone)
    return ZonedDateTime(
        run, moment_of(zone, day * ONE_DAY + reading.to_time(run, time).time), zone
    )


@shared.text(DATE)
def date_text(run: Run, date: PlainDate, given: Options) -> str:
    return iso_date(date.day) + calendar_note(run, given)


# PlainTime

fields.define_time_getters(TIME)


@TIME.constructor
def new_time(run: Run, *args: Value) -> PlainTime:
    return PlainTime(run, fields.time_from(_positional(run, fields.TIME, args), reject=True))


@shared.arithmetic(TIME, reading.to_time, range(HOUR, 10), HOUR)
def add_to_time(run: Run, time: PlainTime, span: Span, reject: bool) -> PlainTime:
    return PlainTime(run, (time.clock + span.time) % ONE_DAY)


@TIME.method("with")
def change_time(run: Run, time: PlainTime, item: Value, options: Value = UNDEFINED) -> PlainTime:
    given = fields.changed(run, time, item, fields.TIME)
    return PlainTime(run, fields.time_from(given, rejects(run, options)))


@TIME.method("round")
def round_time(run: Run, time: PlainTime, to: Value) -> PlainTime:
    return PlainTime(run, for_round(run, to, range(HOUR, 10)).of_clock(time.clock) % ONE_DAY)


@shared.text(TIME)
def time_text(run: Run, time: PlainTime, given: Options) -> str:
    digits, rounding = for_text(run, given)
    return iso.time_text(rounding.of_clock(time.clock) % ONE_DAY, digits)


# PlainDateTime

fields.define_date_getters(DATE_TIME)
fields.define_time_getters(DATE_TIME)


@DATE_TIME.constructor
def new_date_time(run: Run, *args: Value) -> PlainDateTime:
    given = _positional(run, (*_DAY_FIELDS, *fields.TIME), args)
    return PlainDateTime(run, reading.clock_from(given, reject=True))


@shared.arithmetic(DATE_TIME, reading.to_date_time, range(10), DAY)
def add_to_date_time(run: Run, point: PlainDateTime, span: Span, reject: bool) -> PlainDateTime:
    day = add_to_day(point.day, span, reject)
    return PlainDateTime(run, day * ONE_DAY + point.time + span.time)


@DATE_TIME.method("with")
def change_date_time(
    run: Run, point: PlainDateTime, item: Value, options: Value = UNDEFINED
) -> PlainDateTime:
    given = fields.changed(run, point, item, fields.DATE_TIME)
    return PlainDateTime(run, reading.clock_from(given, rejects(run, options)))


@DATE.method("toPlainDateTime")
def at_time(run: Run, point: Point, time: Value = UNDEFINED) -> PlainDateTime:
    since_midnight = 0 if time is UNDEFINED else reading.to_time(run, time).time
    return PlainDateTime(run, point.day * ONE_DAY + since_midnight)


@DATE_TIME.method("withPlainTime")
def with_time(run: Run, point: PlainDateTime, time: Value = UNDEFINED) -> PlainDateTime:
    return at_time(run, point, time)


@DATE_TIME.method("round")
def round_date_time(run: Run, point: PlainDateTime, to: Value) -> PlainDateTime:
    return PlainDateTime(run, for_round(run, to, range(DAY, 10)).of_clock(point.clock))


@DATE_TIME.method("toZonedDateTime")
def date_time_in_zone(
    run: Run, point: PlainDateTime, name: Value, options: Value = UNDEFINED
) -> ZonedDateTime:
    run.meter.spend(40)
    zone = reading.to_zone(run, name)
    way = disambiguation(run, read_options(run, options))
    return ZonedDateTime(run, moment_of(zone, point.clock, way), zone)


@shared.text(DATE_TIME)
def date_time_text(run: Run, point: PlainDateTime, given: Options) -> str:
    digits, rounding = for_text(run, given)
    return iso.clock_text(rounding.of_clock(point.clock), digits) + calendar_note(run, given)


# PlainYearMonth

fields.define_date_getters(
    YEAR_MONTH, (*fields.YEAR_MONTH, "daysInMonth", "daysInYear", "monthsInYear", "inLeapYear")
)


@YEAR_MONTH.constructor
def new_year_month(run: Run, year: Value, month: Value) -> PlainYearMonth:
    given = _positional(run, _DAY_FIELDS, (year, month, 1.0))
    return PlainYearMonth(run, reading.clock_from(given, reject=True))


@shared.arithmetic(YEAR_MONTH, reading.to_year_month, (YEAR, MONTH), YEAR)
def add_to_year_month(run: Run, point: PlainYearMonth, span: Span, reject: bool) -> PlainYearMonth:
    """Days count from the edge of the month that they lead away from."""
    day = point.day
    if span.sign < 0:
        day += days_in_month(*date_of(day)[:2]) - 1
    return reading.year_month_of(run, add_to_day(day, _in_whole_days(span), reject))


@YEAR_MONTH.method("with")
def change_year_month(
    run: Run, point: PlainYearMonth, item: Value, options: Value = UNDEFINED
) -> PlainYearMonth:
    given = fields.changed(run, point, item, fields.YEAR_MONTH)
    return PlainYearMonth(run, reading.clock_from(given, rejects(run, options)))


def _completed(run: Run, point: Point, item: Value, name: str) -> PlainDate:
    given = fields.of_point(point) | fields.read(run, item, (name,))
    return PlainDate(run, reading.clock_from(given, reject=False))


@YEAR_MONTH.method("toPlainDate")
def on_day_of_month(run: Run, point: PlainYearMonth, item: Value) -> PlainDate:
    return _completed(run, point, item, "day")


@shared.text(YEAR_MONTH)
def year_month_text(run: Run, point: PlainYearMonth, given: Options) -> str:
    note = calendar_note(run, given)
    return iso_date(point.day) + note if note else iso_date(point.day)[:-3]


# PlainMonthDay

fields.define_date_getters(MONTH_DAY, ("month", "monthCode", "day"))
shared.define_identity(MONTH_DAY, reading.to_month_day)


@MONTH_DAY.constructor
def new_month_day(run: Run, month: Value, day: Value) -> PlainMonthDay:
    given = _positional(run, _DAY_FIELDS, (float(LEAP_YEAR), month, day))
    return PlainMonthDay(run, reading.clock_from(given, reject=True))


@MONTH_DAY.method("with")
def change_month_day(
    run: Run, point: PlainMonthDay, item: Value, options: Value = UNDEFINED
) -> PlainMonthDay:
    given = fields.changed(run, point, item, fields.DATE)
    return reading.month_day_of(run, fields.day_from(given, rejects(run, options)))


@MONTH_DAY.method("toPlainDate")
def in_year(run: Run, point: PlainMonthDay, item: Value) -> PlainDate:
    return _completed(run, point, item, "year")


@shared.text(MONTH_DAY)
def month_day_text(run: Run, point: PlainMonthDay, given: Options) -> str:
    note = calendar_note(run, given)
    return iso_date(point.day) + note if note else iso_date(point.day)[5:]


# Conversions that leave something out


def to_date(run: Run, point: Point) -> PlainDate:
    return PlainDate(run, point.day * ONE_DAY)


def to_time(run: Run, point: Point) -> PlainTime:
    return PlainTime(run, point.time)


@ZONED.method("toPlainDateTime")
def to_date_time(run: Run, point: Point) -> PlainDateTime:
    return PlainDateTime(run, point.clock)


def to_year_month(run: Run, point: Point) -> PlainYearMonth:
    return reading.year_month_of(run, point.day)


def to_month_day(run: Run, point: Point) -> PlainMonthDay:
    return reading.month_day_of(run, point.day)


for _native in (DATE_TIME, ZONED):
    _native.method("toPlainDate")(to_date)
    _native.method("toPlainTime")(to_time)
for _native in (DATE, DATE_TIME):
    _native.method("toPlainYearMonth")(to_year_month)
    _native.method("toPlainMonthDay")(to_month_day)
