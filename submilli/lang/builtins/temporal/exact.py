"""The members of `Instant`, `ZonedDateTime` and `Now`."""

from __future__ import annotations

from collections.abc import Callable
from time import time_ns
from typing import TYPE_CHECKING

from submilli.lang.builtins.date.zones import UTC, offset_text
from submilli.lang.builtins.intl.options import Options, choice
from submilli.lang.builtins.temporal import fields, iso, plain, reading, shared
from submilli.lang.builtins.temporal.arithmetic import Origin, in_minutes, start_of_day
from submilli.lang.builtins.temporal.model import (
    INSTANT,
    TEMPORAL,
    ZONED,
    Instant,
    Point,
    Span,
    ZonedDateTime,
)
from submilli.lang.builtins.temporal.options import calendar_note, for_round, for_text, rejects
from submilli.lang.builtins.temporal.units import (
    DAY,
    HOUR,
    LENGTHS,
    MILLISECOND,
    ONE_SECOND,
    SECOND,
    round_to,
)
from submilli.lang.values.classes import Namespace
from submilli.lang.values.convert import to_number
from submilli.lang.values.errors import describe, range_error, type_error
from submilli.lang.values.model import UNDEFINED, BigInt, Value, is_primitive

if TYPE_CHECKING:
    from submilli.lang.values.run import Run


def _nanoseconds(value: Value) -> int:
    if type(value) is not BigInt:
        raise type_error(f"Expected nanoseconds as a bigint, found {describe(value)}")
    return value.value


def _offset_in_minutes(point: ZonedDateTime) -> str:
    return offset_text(in_minutes(point.offset) // ONE_SECOND)


def epoch_milliseconds(run: Run, point: Point) -> float:
    return float(point.position // LENGTHS[MILLISECOND])


def epoch_nanoseconds(run: Run, point: Point) -> BigInt:
    run.meter.allocate(96)
    return BigInt(point.position)


for _native in (INSTANT, ZONED):
    _native.getter("epochMilliseconds")(epoch_milliseconds)
    _native.getter("epochNanoseconds")(epoch_nanoseconds)


# Instant


@INSTANT.constructor
def new_instant(run: Run, nanoseconds: Value) -> Instant:
    return Instant(run, _nanoseconds(nanoseconds))


@INSTANT.static("fromEpochNanoseconds")
def from_nanoseconds(run: Run, nanoseconds: Value) -> Instant:
    return new_instant(run, nanoseconds)


@INSTANT.static("fromEpochMilliseconds")
def from_milliseconds(run: Run, value: Value) -> Instant:
    milliseconds = to_number(run, value)
    if not milliseconds.is_integer():
        raise range_error(f"Milliseconds must be a whole number, not {describe(value)}")
    return Instant(run, int(milliseconds) * LENGTHS[MILLISECOND])


@shared.arithmetic(INSTANT, reading.to_instant, range(HOUR, 10), SECOND)
def add_to_instant(run: Run, instant: Instant, span: Span, reject: bool) -> Instant:
    if any(span[:HOUR]):
        raise range_error(
            "An Instant has no days, weeks, months or years: use hours, or toZonedDateTimeISO"
        )
    return Instant(run, instant.position + span.time)


@INSTANT.method("round")
def round_instant(run: Run, instant: Instant, to: Value) -> Instant:
    rounding = for_round(run, to, range(HOUR, 10), whole_day=True)
    return Instant(run, rounding.of_moment(instant.position))


@INSTANT.method("toZonedDateTimeISO")
def in_zone(run: Run, point: Point, zone: Value) -> ZonedDateTime:
    return ZonedDateTime(run, point.position, reading.to_zone(run, zone))


@shared.text(INSTANT)
def instant_text(run: Run, instant: Instant, given: Options) -> str:
    digits, rounding = for_text(run, given)
    moment = rounding.of_moment(instant.position)
    if "timeZone" not in given:
        return iso.clock_text(moment, digits) + "Z"
    local = ZonedDateTime(run, moment, reading.to_zone(run, given["timeZone"]))
    return iso.clock_text(local.clock, digits) + _offset_in_minutes(local)


# ZonedDateTime

fields.define_date_getters(ZONED)
fields.define_time_getters(ZONED)


@ZONED.constructor
def new_zoned(run: Run, nanoseconds: Value, zone: Value) -> ZonedDateTime:
    return in_zone(run, new_instant(run, nanoseconds), zone)


@ZONED.getter("timeZoneId")
def time_zone_id(run: Run, point: ZonedDateTime) -> str:
    return point.zone.name


@ZONED.getter("offset")
def offset(run: Run, point: ZonedDateTime) -> str:
    run.meter.spend(8)
    run.meter.new_string(9)
    return offset_text(point.offset // ONE_SECOND)


@ZONED.getter("offsetNanoseconds")
def offset_nanoseconds(run: Run, point: ZonedDateTime) -> float:
    return float(point.offset)


def _day_around(run: Run, point: ZonedDateTime) -> tuple[int, int]:
    """The start of its day, and that day's length."""
    run.meter.spend(60)
    start = start_of_day(point.zone, point.day)
    return start, start_of_day(point.zone, point.day + 1) - start


@ZONED.getter("hoursInDay")
def hours_in_day(run: Run, point: ZonedDateTime) -> float:
    return _day_around(run, point)[1] / LENGTHS[HOUR]


@shared.arithmetic(ZONED, reading.to_zoned, range(10), HOUR)
def add_to_zoned(run: Run, point: ZonedDateTime, span: Span, reject: bool) -> ZonedDateTime:
    run.meter.spend(60)
    return ZonedDateTime(run, Origin(point.position, point.zone).add(span, reject), point.zone)


@ZONED.method("round")
def round_zoned(run: Run, point: ZonedDateTime, to: Value) -> ZonedDateTime:
    rounding = for_round(run, to, range(DAY, 10))
    if rounding.unit == DAY:
        start, length = _day_around(run, point)
        moment = start + round_to(point.position - start, length, rounding.mode, False)
        return ZonedDateTime(run, moment, point.zone)
    clock = rounding.of_clock(point.clock)
    return reading.resolve(run, point.zone, clock, point.offset, UNDEFINED, usual="prefer")


@ZONED.method("with")
def change_zoned(
    run: Run, point: ZonedDateTime, item: Value, options: Value = UNDEFINED
) -> ZonedDateTime:
    new_offset = None if is_primitive(item) else reading.offset_field(run, item)
    given = fields.changed(run, point, item, fields.DATE_TIME, some=new_offset is None)
    clock = reading.clock_from(given, rejects(run, options))
    preferred = point.offset if new_offset is None else new_offset
    return reading.resolve(run, point.zone, clock, preferred, options, usual="prefer")


@ZONED.method("withPlainTime")
def with_time(run: Run, point: ZonedDateTime, time: Value = UNDEFINED) -> ZonedDateTime:
    return plain.on_day(run, point.zone, point.day, time)


@ZONED.method("startOfDay")
def at_start_of_day(run: Run, point: ZonedDateTime) -> ZonedDateTime:
    return with_time(run, point)


@ZONED.method("withTimeZone")
def with_zone(run: Run, point: ZonedDateTime, zone: Value) -> ZonedDateTime:
    return in_zone(run, point, zone)


@ZONED.method("toInstant")
def to_instant(run: Run, point: ZonedDateTime) -> Instant:
    return Instant(run, point.position)


@shared.text(ZONED)
def zoned_text(run: Run, point: ZonedDateTime, given: Options) -> str:
    digits, rounding = for_text(run, given)
    if given:
        point = ZonedDateTime(run, rounding.of_moment(point.position), point.zone)
    text = iso.clock_text(point.clock, digits)
    if choice(run, given, "offset", ("auto", "never")) != "never":
        text += _offset_in_minutes(point)
    shown = choice(run, given, "timeZoneName", ("auto", "never", "critical"))
    if shown != "never":
        text += f"[{'!' * (shown == 'critical')}{point.zone.name}]"
    return text + calendar_note(run, given)


# Now

NOW = TEMPORAL.members["Now"] = Namespace("Temporal.Now")


@NOW.function("instant")
def now(run: Run) -> Instant:
    return Instant(run, time_ns())


@NOW.function("timeZoneId")
def default_zone(run: Run) -> str:
    return UTC.name


@NOW.function("zonedDateTimeISO", "zonedDateTime")
def now_in_zone(run: Run, zone: Value = UNDEFINED) -> ZonedDateTime:
    return in_zone(run, now(run), UTC.name if zone is UNDEFINED else zone)


def _define_now(name: str, convert: Callable[[Run, Point], Point]) -> None:
    @NOW.function(name)
    def plain_now(run: Run, zone: Value = UNDEFINED) -> Point:
        return convert(run, now_in_zone(run, zone))


_define_now("plainDateTimeISO", plain.to_date_time)
_define_now("plainDateISO", plain.to_date)
_define_now("plainTimeISO", plain.to_time)
