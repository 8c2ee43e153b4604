"""Objects of fields, such as `{ year: 2026, month: 3, day: 5 }`, and the getters of those names."""

from __future__ import annotations

import math
import re
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING

from submilli.lang.builtins.date.calendar import date_of, day_of, days_in_month, is_leap, weekday_of
from submilli.lang.builtins.temporal import iso
from submilli.lang.builtins.temporal.arithmetic import in_range, valid_day
from submilli.lang.builtins.temporal.model import Duration, Point
from submilli.lang.builtins.temporal.units import HOUR, LENGTHS, NAMES
from submilli.lang.values.classes import NativeType, base_of
from submilli.lang.values.convert import to_number, to_string
from submilli.lang.values.errors import describe, range_error, type_error
from submilli.lang.values.members import get_property
from submilli.lang.values.model import UNDEFINED, Value, is_primitive

if TYPE_CHECKING:
    from submilli.lang.values.run import Run

Fields = dict[str, int]

YEAR_MONTH = ("year", "month", "monthCode")
DATE = (*YEAR_MONTH, "day")
TIME = NAMES[HOUR:]
DATE_TIME = (*DATE, *TIME)
DURATION = tuple(name + "s" for name in NAMES)


def integer(run: Run, name: str, value: Value) -> int:
    number = to_number(run, value)
    if not math.isfinite(number):
        raise range_error(f"{name} must be a finite number, not {describe(value)}")
    return math.trunc(number)


def _present(run: Run, item: Value, names: Sequence[str]) -> dict[str, Value]:
    if is_primitive(item):
        raise type_error(f"Expected an object with {', '.join(names)}, found {describe(item)}")
    run.meter.spend(10 + 3 * len(names))
    present = {}
    for name in names:
        value = get_property(run, item, name)
        if value is not UNDEFINED:
            present[name] = value
    return present


def _require_some(present: dict[str, Value], names: Sequence[str]) -> None:
    if not present:
        raise type_error(f"Give at least one of {', '.join(names)}")


def read(run: Run, item: Value, names: Sequence[str], *, some: bool = True) -> Fields:
    """Those of `names` that `item` has, with a `monthCode` as its `month`."""
    present = _present(run, item, names)
    if some:
        _require_some(present, names)
    calendar = get_property(run, item, "calendar")
    if calendar is not UNDEFINED:
        iso.require_iso_calendar(to_string(run, calendar))
    code = present.pop("monthCode", UNDEFINED)
    fields = {name: integer(run, name, value) for name, value in present.items()}
    if min(fields.get("month", 1), fields.get("day", 1)) < 1:
        raise range_error("month and day count from 1")
    if code is not UNDEFINED:
        code = to_string(run, code)
        if not re.fullmatch("M(?:0[1-9]|1[0-2])", code):
            raise range_error(f"monthCode must be from M01 to M12, not {describe(code)}")
        if fields.setdefault("month", int(code[1:])) != int(code[1:]):
            raise range_error("month and monthCode disagree")
    return fields


def changed(run: Run, point: Point, item: Value, names: Sequence[str], some: bool = True) -> Fields:
    """For `with`: all of the point's fields, with those that `item` gives in their place."""
    if isinstance(base_of(item), Point) or _present(run, item, ("timeZone", "calendar")):
        raise type_error("`with` takes plain fields: no Temporal value, timeZone or calendar")
    return of_point(point) | read(run, item, names, some=some)


def of_point(point: Point) -> Fields:
    year, month, day = date_of(point.day)
    fields = {"year": year, "month": month, "day": day}
    for unit, name in enumerate(TIME, HOUR):
        fields[name] = point.clock % LENGTHS[unit - 1] // LENGTHS[unit]
    return fields


def day_from(fields: Fields, reject: bool) -> int:
    for name in ("year", "month", "day"):
        if name not in fields:
            raise type_error(f"The field `{name}` is required")
    return valid_day(fields["year"], fields["month"], fields["day"], reject)


def time_from(fields: Fields, reject: bool) -> int:
    time = 0
    for unit, name in enumerate(TIME, HOUR):
        if name in fields:
            most = LENGTHS[unit - 1] // LENGTHS[unit] - 1
            time += in_range(name, fields[name], 0, most, reject) * LENGTHS[unit]
    return time


def duration_from(run: Run, item: Value, others: Sequence[int] = (0,) * 10) -> Duration:
    """`others` stand in for the fields that `item` lacks."""
    present = _present(run, item, DURATION)
    _require_some(present, DURATION)
    fields = list(others)
    for name, value in present.items():
        number = to_number(run, value)
        if not number.is_integer():
            raise range_error(f"{name} must be a whole number, not {describe(value)}")
        fields[DURATION.index(name)] = int(number)
    return Duration(run, fields)


def _week(day: int) -> tuple[int, int]:
    """The ISO 8601 week, and its year: that of its Thursday."""
    thursday = day - (weekday_of(day) or 7) + 4
    year = date_of(thursday)[0]
    return (thursday - day_of(year, 1, 1)) // 7 + 1, year


_OF_A_DAY: dict[str, Callable[[int], int | str]] = {
    "year": lambda day: date_of(day)[0],
    "month": lambda day: date_of(day)[1],
    "monthCode": lambda day: f"M{date_of(day)[1]:02}",
    "day": lambda day: date_of(day)[2],
    "dayOfWeek": lambda day: weekday_of(day) or 7,
    "dayOfYear": lambda day: day - day_of(date_of(day)[0], 1, 0),
    "weekOfYear": lambda day: _week(day)[0],
    "yearOfWeek": lambda day: _week(day)[1],
    "daysInWeek": lambda day: 7,
    "daysInMonth": lambda day: days_in_month(*date_of(day)[:2]),
    "daysInYear": lambda day: 365 + is_leap(date_of(day)[0]),
    "calendarId": lambda day: "iso8601",
    "monthsInYear": lambda day: 12,
    "inLeapYear": lambda day: is_leap(date_of(day)[0]),
}


def define_date_getters(native: NativeType, names: Sequence[str] = tuple(_OF_A_DAY)) -> None:
    def define(name: str, compute: Callable[[int], int | str]) -> None:
        @native.getter(name)
        def get(run: Run, point: Point) -> Value:
            run.meter.spend(8)
            found = compute(point.day)
            return float(found) if type(found) is int else found

    for name in names:
        define(name, _OF_A_DAY[name])


def define_time_getters(native: NativeType) -> None:
    def define(unit: int) -> None:
        @native.getter(NAMES[unit])
        def get(run: Run, point: Point) -> float:
            return float(point.clock % LENGTHS[unit - 1] // LENGTHS[unit])

    for unit in range(HOUR, len(NAMES)):
        define(unit)
