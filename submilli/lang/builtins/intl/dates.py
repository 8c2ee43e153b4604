"""`Intl.DateTimeFormat`: the options choose a layout, and a time fills it."""

from __future__ import annotations

import re
from functools import lru_cache
from string import Formatter
from typing import TYPE_CHECKING

from submilli.lang.builtins.date import objects, times, zones
from submilli.lang.builtins.date.calendar import MONTHS, WEEKDAYS, date_of, weekday_of
from submilli.lang.builtins.intl import zone_names
from submilli.lang.builtins.intl.objects import DateService
from submilli.lang.builtins.intl.options import Options, choice, read_format, whole_number
from submilli.lang.values.convert import to_number, to_string, truthy
from submilli.lang.values.errors import range_error, type_error
from submilli.lang.values.model import UNDEFINED, Value

if TYPE_CHECKING:
    from submilli.lang.values.run import Run

_NUMBERS = ("numeric", "2-digit")
_WORDS = {"long": "", "short": ":.3", "narrow": ":.1"}
_CYCLES = ("h12", "h23")
_STYLES = ("full", "long", "medium", "short")
_DAY_FIELDS = {"weekday": _WORDS, "year": _NUMBERS, "month": (*_NUMBERS, *_WORDS), "day": _NUMBERS}
_CLOCK_FIELDS = ("hour", "minute", "second")
_OPTIONS = (
    *(*_DAY_FIELDS, *_CLOCK_FIELDS, "fractionalSecondDigits", "hour12", "hourCycle"),
    *("timeZone", "timeZoneName", "dateStyle", "timeStyle"),
)

_NO_DAY, _NO_CLOCK = ("", "", "", ""), ("", "", "")
_USUAL_DAY = ("", "numeric", "numeric", "numeric")
_USUAL_CLOCK = ("numeric", "numeric", "numeric")
_DAY_STYLES = {
    "full": ("long", "numeric", "long", "numeric"),
    "long": ("", "numeric", "long", "numeric"),
    "medium": ("", "numeric", "short", "numeric"),
    "short": ("", "2-digit", "numeric", "numeric"),
}
_ZONE_STYLES = {"full": "long", "long": "short"}
_ZONE_NAMES = {
    "long": zone_names.long_name,
    "short": zone_names.short_name,
    "longOffset": zone_names.long_offset,
    "shortOffset": zone_names.short_offset,
}
# For the fields of a layout that `formatToParts` calls something else.
_PART_TYPES = {"short_year": "year", "month_name": "month", "hour12": "hour"}

# By the fields that are shown; `W` is a month as a word. The odd ones are Node's too.
_DAY_LAYOUTS = {
    "": "",
    "w": "w",
    "y": "y",
    "m": "m",
    "d": "d",
    "W": "W",
    "ym": "m/y",
    "md": "m/d",
    "ymd": "m/d/y",
    "wmd": "w, m/d",
    "wymd": "w, m/d/y",
    "yW": "W y",
    "Wd": "W d",
    "yWd": "W d, y",
    "wWd": "w, W d",
    "wyWd": "w, W d, y",
    "wd": "d w",
    "wy": "y w",
    "wm": "m w",
    "wW": "W w",
    "wym": "m/y w",
    "wyW": "W y w",
    "yd": "y (D: d)",
    "wyd": "d w y",
}


class DateFormat(DateService):
    __slots__ = ("_layout", "_name_zone", "_zone")

    def __init__(
        self, run: Run, locales: Value, options: Value, *, day: bool = False, clock: bool = False
    ) -> None:
        """`day` and `clock` say what a `toLocale*` method is meant to show."""
        run.meter.spend(40)
        given = read_format(run, locales, options, _OPTIONS)
        self._zone = _zone(run, given)
        day_fields = tuple(choice(run, given, *field) for field in _DAY_FIELDS.items())
        clock_fields = tuple(choice(run, given, name, _NUMBERS) for name in _CLOCK_FIELDS)
        day_style = choice(run, given, "dateStyle", _STYLES)
        clock_style = choice(run, given, "timeStyle", _STYLES)
        zone_name = choice(run, given, "timeZoneName", _ZONE_NAMES)
        fraction = whole_number(run, given, "fractionalSecondDigits", 1, 3) or 0
        if fraction and not clock_fields[2]:
            raise range_error("fractionalSecondDigits needs the option `second`")
        hour12 = truthy(given.get("hour12", choice(run, given, "hourCycle", _CYCLES) != "h23"))
        self._name_zone = _ZONE_NAMES.get(zone_name or _ZONE_STYLES.get(clock_style, ""))
        has_day, has_clock = day_fields != _NO_DAY, clock_fields != _NO_CLOCK
        if day_style or clock_style:
            if has_day or has_clock or zone_name:
                raise type_error("dateStyle and timeStyle cannot be mixed with single fields")
            if day != clock and (clock_style if day else day_style):
                raise type_error(f"Invalid option : {'timeStyle' if day else 'dateStyle'}")
            day_fields = _DAY_STYLES.get(day_style, _NO_DAY)
            if clock_style:
                clock_fields = (*_USUAL_CLOCK[:2], "" if clock_style == "short" else "numeric")
        elif not ((has_day or has_clock) if day == clock else has_day if day else has_clock):
            day_fields = _USUAL_DAY if day or not clock else day_fields
            clock_fields = _USUAL_CLOCK if clock else clock_fields
        self._layout = _layout(day_fields, clock_fields, hour12, fraction, bool(self._name_zone))

    def apply(self, run: Run, *args: Value) -> str:
        return self.format(run, _time(run, args[0]))

    def format(self, run: Run, time: float) -> str:
        return self._layout.format_map(self._fields(run, time))

    def parts(self, run: Run, date: Value) -> list[tuple[str, str]]:
        fields = self._fields(run, _time(run, date))
        parts = []
        for literal, name, width, _ in Formatter().parse(self._layout):
            if literal:  # Node has a narrow space here, which `format` widens.
                parts.append(("literal", "\u202f" if name == "dayPeriod" else literal))
            if name:
                parts.append((_PART_TYPES.get(name, name), format(fields[name], width or "")))
        return parts

    @property
    def zone_name(self) -> str:
        return self._zone.name

    def _fields(self, run: Run, time: float) -> dict[str, object]:
        run.meter.spend(50)
        run.meter.new_string(40)
        seconds = int(time) // 1000
        local = int(time) + 1000 * self._zone.offset_at(seconds)
        days = local // times.DAY
        year, month, day = date_of(days)
        hour, minute, second, millisecond = times.clock_of(local)
        year = year if year > 0 else 1 - year  # Years before 1 count backwards.
        return {
            "weekday": WEEKDAYS[weekday_of(days)],
            "year": year,
            "short_year": year % 100,
            "month": month,
            "month_name": MONTHS[month - 1],
            "day": day,
            "hour": hour,
            "hour12": hour % 12 or 12,
            "dayPeriod": "AM" if hour < 12 else "PM",
            "minute": minute,
            "second": second,
            "fractionalSecond": f"{millisecond:03}",
            "timeZoneName": self._name_zone and self._name_zone(self._zone, seconds),
        }


def _time(run: Run, date: Value) -> float:
    time = objects.now(run) if date is UNDEFINED else times.clip(to_number(run, date))
    if time != time:
        raise range_error("Invalid time value")
    return time


def _zone(run: Run, given: Options) -> zones.Zone:
    name = to_string(run, given.get("timeZone", "UTC"))
    zone = zones.find_zone(run, name)
    if zone is None:
        raise zones.unknown_zone(name)
    return zone


@lru_cache(maxsize=128)
def _layout(
    day_fields: tuple[str, ...],
    clock_fields: tuple[str, ...],
    hour12: bool,
    fraction: int,
    zone: bool,
) -> str:
    day, clock = _day_layout(*day_fields), _clock_layout(hour12, *clock_fields)
    if fraction:
        clock = re.sub(r"\{second.*?\}", rf"\g<0>.{{fractionalSecond:.{fraction}}}", clock)
    if zone:
        clock = f"{clock} {{timeZoneName}}".lstrip()
    if not (day and clock):
        return day or clock
    if day_fields[2] == "long":
        return f"{day} at {clock}"
    hour, minute, _ = clock_fields
    weekday_and_time = not any(day_fields[1:]) and hour and (minute or hour12) and not zone
    return f"{day} {clock}" if weekday_and_time else f"{day}, {clock}"


def _number(name: str, width: str) -> str:
    return f"{{{name}:02}}" if width == "2-digit" else f"{{{name}}}"


def _day_layout(weekday: str, year: str, month: str, day: str) -> str:
    shown = {
        "w": weekday and f"{{weekday{_WORDS[weekday]}}}",
        "y": year and ("{short_year:02}" if year == "2-digit" else "{year}"),
        "m": _number("month", month) if month in _NUMBERS else "",
        "W": f"{{month_name{_WORDS[month]}}}" if month in _WORDS else "",
        "d": day and _number("day", day),
    }
    layout = _DAY_LAYOUTS["".join(letter for letter, field in shown.items() if field)]
    return layout.translate(str.maketrans({**shown, "D": "day"}))


def _clock_layout(hour12: bool, hour: str, minute: str, second: str) -> str:
    if not hour:
        if minute:
            return "{minute:02}:{second:02}" if second else "{minute}"
        return second and "{second}"
    layout = _number("hour12", hour) if hour12 else "{hour:02}"
    if minute:
        layout += ":{minute:02}:{second:02}" if second else ":{minute:02}"
    if hour12:
        layout += " {dayPeriod}"
    return layout + " (second: {second})" if second and not minute else layout
