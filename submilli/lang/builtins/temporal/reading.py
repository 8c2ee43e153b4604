"""Makes each type from an argument: a Temporal value, ISO 8601 text, or an object of fields."""

from __future__ import annotations

from typing import TYPE_CHECKING

from submilli.lang.builtins.date import zones
from submilli.lang.builtins.date.calendar import date_of, day_of
from submilli.lang.builtins.date.zones import Zone
from submilli.lang.builtins.intl.options import choice, read_options
from submilli.lang.builtins.temporal import arithmetic, fields, iso
from submilli.lang.builtins.temporal.arithmetic import Origin
from submilli.lang.builtins.temporal.model import (
    LEAP_YEAR,
    Duration,
    Instant,
    PlainDate,
    PlainDateTime,
    PlainMonthDay,
    PlainTime,
    PlainYearMonth,
    ZonedDateTime,
)
from submilli.lang.builtins.temporal.options import disambiguation, rejects
from submilli.lang.builtins.temporal.units import ONE_DAY, ONE_SECOND
from submilli.lang.values.convert import to_primitive, to_string
from submilli.lang.values.errors import describe, range_error, type_error
from submilli.lang.values.members import get_property
from submilli.lang.values.model import UNDEFINED, Value, is_primitive

if TYPE_CHECKING:
    from submilli.lang.values.run import Run

_DATED = (PlainDate, PlainDateTime, ZonedDateTime)
_TIMED = (PlainTime, PlainDateTime, ZonedDateTime)


def _parse_plain(run: Run, text: str, what: str, example: str, form: str = "") -> iso.Parsed:
    """A whole date and time is always accepted, beside the type's own `form`."""
    parsed = iso.parse(run, text) or (form and iso.parse(run, text, form))
    if not parsed:
        raise iso.not_valid(text, what, example)
    if parsed.is_utc:
        raise range_error(
            f"{describe(text)} ends in Z, so it is an exact moment and not {what}: "
            'use Temporal.Instant.from(text).toZonedDateTimeISO("UTC")'
        )
    return parsed


def to_date(run: Run, item: Value, options: Value = UNDEFINED) -> PlainDate:
    reject = rejects(run, options)
    if isinstance(item, _DATED):
        day = item.day
    elif type(item) is str:
        day = _parse_plain(run, item, "a date", "2026-03-05").day
    else:
        day = fields.day_from(fields.read(run, item, fields.DATE), reject)
    return PlainDate(run, day * ONE_DAY)


def to_time(run: Run, item: Value, options: Value = UNDEFINED) -> PlainTime:
    reject = rejects(run, options)
    if isinstance(item, _TIMED):
        return PlainTime(run, item.time)
    if type(item) is not str:
        return PlainTime(run, fields.time_from(fields.read(run, item, fields.TIME), reject))
    time = _parse_plain(run, item, "a time", "14:07:09", iso.TIME).time
    might_be_date = ":" not in item and (
        iso.is_form(run, iso.YEAR_MONTH, item) or iso.is_form(run, iso.MONTH_DAY, item)
    )
    if time is None or might_be_date:
        raise iso.not_valid(item, "a time", "14:07:09")
    return PlainTime(run, time)


def to_date_time(run: Run, item: Value, options: Value = UNDEFINED) -> PlainDateTime:
    reject = rejects(run, options)
    if isinstance(item, _DATED):
        clock = item.clock
    elif type(item) is str:
        clock = _parse_plain(run, item, "a date and time", "2026-03-05T14:07:09").clock
    else:
        clock = clock_from(fields.read(run, item, fields.DATE_TIME), reject)
    return PlainDateTime(run, clock)


def clock_from(given: fields.Fields, reject: bool) -> int:
    return fields.day_from(given, reject) * ONE_DAY + fields.time_from(given, reject)


def year_month_of(run: Run, day: int) -> PlainYearMonth:
    return PlainYearMonth(run, (day - date_of(day)[2] + 1) * ONE_DAY)


def to_year_month(run: Run, item: Value, options: Value = UNDEFINED) -> PlainYearMonth:
    reject = rejects(run, options)
    if isinstance(item, (PlainYearMonth, *_DATED)):
        day = item.day
    elif type(item) is str:
        day = _parse_plain(run, item, "a year and month", "2026-03", iso.YEAR_MONTH).day
    else:
        day = fields.day_from(fields.read(run, item, fields.YEAR_MONTH) | {"day": 1}, reject)
    return year_month_of(run, day)


def month_day_of(run: Run, day: int) -> PlainMonthDay:
    return PlainMonthDay(run, day_of(LEAP_YEAR, *date_of(day)[1:]) * ONE_DAY)


def to_month_day(run: Run, item: Value, options: Value = UNDEFINED) -> PlainMonthDay:
    reject = rejects(run, options)
    if type(item) is str:
        day = _parse_plain(run, item, "a month and day", "03-05", iso.MONTH_DAY).day
    else:
        day = fields.day_from({"year": LEAP_YEAR} | fields.read(run, item, fields.DATE), reject)
    return month_day_of(run, day)


def to_duration(run: Run, item: Value) -> Duration:
    if type(item) is Duration:
        return item
    return iso.parse_duration(run, item) if type(item) is str else fields.duration_from(run, item)


def to_instant(run: Run, item: Value) -> Instant:
    if isinstance(item, (Instant, ZonedDateTime)):
        return Instant(run, item.position)
    text = to_primitive(run, item, "string")
    if type(text) is not str:
        raise type_error(f"Expected an Instant or its text, found {describe(item)}")
    parsed = iso.parse(run, text)
    if parsed is None or parsed.offset is None:
        raise iso.not_valid(text, "a time with an offset", "2026-03-05T14:07:09Z")
    offset = 0 if parsed.is_utc else iso.parse_offset(run, parsed.offset)
    return Instant(run, parsed.clock - offset)


def to_zone(run: Run, item: Value) -> Zone:
    if type(item) is ZonedDateTime:
        return item.zone
    if type(item) is not str:
        raise type_error(f"Expected the name of a time zone, found {describe(item)}")
    zone = zones.find_zone(run, item)
    if zone is None and (parsed := iso.parse(run, item)):
        zone = zones.find_zone(
            run, parsed.zone or ("UTC" if parsed.is_utc else parsed.offset or "")
        )
    if zone is None:
        raise zones.unknown_zone(item)
    return zone


def to_zoned(run: Run, item: Value, options: Value = UNDEFINED) -> ZonedDateTime:
    if type(item) is ZonedDateTime:
        return ZonedDateTime(run, item.position, item.zone)
    if type(item) is not str:
        given = fields.read(run, item, fields.DATE_TIME)
        zone = to_zone(run, get_property(run, item, "timeZone"))
        clock = clock_from(given, rejects(run, options))
        return resolve(run, zone, clock, offset_field(run, item), options)
    parsed = iso.parse(run, item)
    if parsed is None or parsed.zone is None:
        raise iso.not_valid(item, "a time with a zone", "2026-03-05T14:07[Europe/Paris]")
    zone = to_zone(run, parsed.zone)
    if parsed.is_utc:
        return ZonedDateTime(run, parsed.clock, zone)
    if parsed.time is None:
        return ZonedDateTime(run, arithmetic.start_of_day(zone, parsed.day), zone)
    offset = None if parsed.offset is None else iso.parse_offset(run, parsed.offset)
    return resolve(run, zone, parsed.clock, offset, options, from_text=True)


def offset_field(run: Run, item: Value) -> int | None:
    offset = get_property(run, item, "offset")
    return None if offset is UNDEFINED else iso.parse_offset(run, to_string(run, offset))


def resolve(
    run: Run,
    zone: Zone,
    clock: int,
    offset: int | None,
    options: Value,
    *,
    usual: str = "reject",
    from_text: bool = False,
) -> ZonedDateTime:
    """`usual` says what an offset that disagrees with the zone means, unless the options do."""
    run.meter.spend(40)
    given = read_options(run, options)
    way = disambiguation(run, given)
    policy = choice(run, given, "offset", ("use", "prefer", "ignore", "reject"), usual)
    if offset is not None and policy != "ignore":
        if policy == "use":
            return ZonedDateTime(run, clock - offset, zone)
        moment = arithmetic.moment_with_offset(zone, clock, offset, to_minute=from_text)
        if moment is not None:
            return ZonedDateTime(run, moment, zone)
        if policy == "reject":
            text = zones.offset_text(offset // ONE_SECOND)
            raise range_error(f"{zone.name} does not have the offset {text} at that time")
    return ZonedDateTime(run, arithmetic.moment_of(zone, clock, way), zone)


def to_origin(run: Run, item: Value) -> Origin:
    """A `relativeTo` option. Without a zone, only its date counts."""
    if type(item) is str:
        parsed = iso.parse(run, item)
        zoned = parsed is not None and parsed.zone is not None
    else:
        zoned = type(item) is ZonedDateTime or (
            not is_primitive(item) and get_property(run, item, "timeZone") is not UNDEFINED
        )
    if not zoned:
        return Origin(to_date(run, item).clock)
    start = to_zoned(run, item)
    return Origin(start.position, start.zone)
