"""`Date`: https://tc39.es/ecma262/#sec-date-objects"""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence
from time import time_ns
from typing import TYPE_CHECKING

from submilli.lang.builtins.date import times
from submilli.lang.builtins.date.calendar import date_of, weekday_of
from submilli.lang.builtins.date.times import DAY
from submilli.lang.values.classes import NativeType, base_of
from submilli.lang.values.convert import to_number, to_primitive, to_string
from submilli.lang.values.errors import range_error
from submilli.lang.values.model import UNDEFINED, HostObject, Value

if TYPE_CHECKING:
    from submilli.lang.values.run import Run

_BYTES = 96
_PART_NAMES = ("FullYear", "Month", "Date", "Hours", "Minutes", "Seconds", "Milliseconds")
_READERS: dict[str, Callable[[int], int]] = {
    "FullYear": lambda time: date_of(time // DAY)[0],
    "Month": lambda time: date_of(time // DAY)[1] - 1,
    "Date": lambda time: date_of(time // DAY)[2],
    "Day": lambda time: weekday_of(time // DAY),
    "Hours": lambda time: time // 3_600_000 % 24,
    "Minutes": lambda time: time // 60_000 % 60,
    "Seconds": lambda time: time // 1000 % 60,
    "Milliseconds": lambda time: time % 1000,
}
_DAY_LAYOUT = "{weekday} {month} {day} {year}"
_CLOCK_LAYOUT = "{clock} GMT+0000 (Coordinated Universal Time)"
_LAYOUTS = {
    "toString": f"{_DAY_LAYOUT} {_CLOCK_LAYOUT}",
    "toDateString": _DAY_LAYOUT,
    "toTimeString": _CLOCK_LAYOUT,
    "toUTCString": "{weekday}, {day} {month} {year} {clock} GMT",
}


class Date(HostObject):
    __slots__ = ("time",)

    prefers_string = True

    def __init__(self, time: float) -> None:
        self.time = time


DATE = NativeType("Date", Date)


@DATE.constructor
def construct(run: Run, *args: Value) -> Date:
    run.meter.allocate(_BYTES)
    if len(args) != 1:
        return Date(from_parts(run, *args) if args else now(run))
    value = args[0]
    if type(value) is not float and type(value) is not str:
        if type(original := base_of(value)) is Date:
            return Date(original.time)
        value = to_primitive(run, value, "default")
    return Date(parse(run, value) if type(value) is str else times.clip(to_number(run, value)))


@DATE.conversion
def now_as_text(run: Run) -> str:
    return _text(run, _LAYOUTS["toString"], now(run))


@DATE.static("now")
def now(run: Run) -> float:
    return float(time_ns() // 1_000_000)


@DATE.static("parse")
def parse(run: Run, value: Value) -> float:
    import submilli.lang.builtins.date.parsing as parsing

    text = to_string(run, value)
    run.meter.spend(20 + min(len(text), parsing.LONGEST))
    return parsing.parse(text)


@DATE.static("UTC")
def from_parts(run: Run, *args: Value) -> float:
    run.meter.spend(15)
    parts = [math.nan, 0, 1, 0, 0, 0, 0]
    parts[: len(args)] = _numbers(run, args[:7])
    if -1 < parts[0] < 100:
        parts[0] = 1900 + math.trunc(parts[0])
    return times.time_of(parts)


def _numbers(run: Run, args: Sequence[Value]) -> list[float]:
    return [value if type(value) is float else to_number(run, value) for value in args]


@DATE.method("getTime", "valueOf")
def get_time(run: Run, date: Date) -> float:
    return date.time


@DATE.method("getTimezoneOffset")
def get_timezone_offset(run: Run, date: Date) -> float:
    return 0.0 if date.time == date.time else math.nan


@DATE.method("setTime")
def set_time(run: Run, date: Date, time: Value) -> float:
    date.time = times.clip(to_number(run, time))
    return date.time


def _define_getter(name: str, read: Callable[[int], int]) -> None:
    @DATE.method(f"get{name}", f"getUTC{name}")
    def get_part(run: Run, date: Date) -> float:
        run.meter.spend(3)
        time = date.time
        return float(read(int(time))) if time == time else time


def _define_setter(name: str, first: int) -> None:
    """It takes the parts from `first` to the end of the date's, or of the clock's."""
    most = (3 if first < 3 else 7) - first

    @DATE.method(f"set{name}", f"setUTC{name}")
    def set_parts(run: Run, date: Date, *args: Value) -> float:
        run.meter.spend(25)
        time = date.time
        given = _numbers(run, args[:most] or [UNDEFINED])
        if time != time:
            if name != "FullYear":
                return time
            time = 0.0
        parts = times.parts_of(time)
        parts[first : first + len(given)] = given
        date.time = times.time_of(parts)
        return date.time


@DATE.method("toISOString")
def to_iso_string(run: Run, date: Date) -> str:
    if date.time != date.time:
        raise range_error("Invalid time value")
    run.meter.spend(20)
    run.meter.new_string(27)
    return times.iso_text(date.time)


@DATE.method("toJSON")
def to_json(run: Run, date: Date, key: Value) -> str | None:
    return to_iso_string(run, date) if date.time == date.time else None


def _text(run: Run, layout: str, time: float) -> str:
    run.meter.spend(30)
    run.meter.new_string(len(layout))
    return times.fill(layout, time)


def _define_text(name: str, layout: str) -> None:
    @DATE.method(name)
    def to_text(run: Run, date: Date) -> str:
        return _text(run, layout, date.time)


def _define_locale_text(name: str, *, day: bool, clock: bool) -> None:
    @DATE.method(name)
    def to_locale_text(
        run: Run, date: Date, locales: Value = UNDEFINED, options: Value = UNDEFINED
    ) -> str:
        from submilli.lang.builtins.intl.dates import DateFormat

        time = date.time
        if time != time:
            return "Invalid Date"
        return DateFormat(run, locales, options, day=day, clock=clock).format(run, time)


for _name, _read in _READERS.items():
    _define_getter(_name, _read)
for _first, _name in enumerate(_PART_NAMES):
    _define_setter(_name, _first)
for _name, _layout in _LAYOUTS.items():
    _define_text(_name, _layout)
_define_locale_text("toLocaleString", day=True, clock=True)
_define_locale_text("toLocaleDateString", day=True, clock=False)
_define_locale_text("toLocaleTimeString", day=False, clock=True)
