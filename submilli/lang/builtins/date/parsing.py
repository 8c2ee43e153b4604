"""Reads ISO 8601, and the English forms that name a month or give all three numbers of a date."""

import math
import re

from submilli.lang.builtins.date.calendar import MONTHS, WEEKDAYS, day_of
from submilli.lang.builtins.date.times import DAY, clip

LONGEST = 200

_ISO = re.compile(
    r"(?!-000000)(\d{4}|[+-]\d{6})(?:-(\d\d)(?:-(\d\d))?)?"
    r"(?:T(\d\d):(\d\d)(?::(\d\d)(?:\.(\d+))?)?(?:Z|([+-])([01]\d|2[0-3]):?([0-5]\d))?|Z)?",
    re.ASCII | re.IGNORECASE,
)
# Compiled on first use, by `re`'s own cache.
_CLOCK = r"(?a)(?<![\d+:])(\d\d?):(\d\d?)(?::(\d\d?)(?:\.(\d+))?)?(?: +([ap])m\b)?"
_ZONE = r"(?a)(?<![a-z])(?:z|utc?|gmt|([ecmp])([sd])t)(?![a-z])"
_OFFSET = r"(?a)([+-])(\d\d?):?(\d\d)? *$"
_MONTH_NUMBERS = {name[:3].lower(): number for number, name in enumerate(MONTHS, 1)}
_WEEKDAY_STARTS = tuple(name[:3].lower() for name in WEEKDAYS)
_HOURS_WEST = {"e": 5, "c": 6, "m": 7, "p": 8}


def parse(text: str) -> float:
    """The time value, or NaN."""
    if len(text) > LONGEST:
        return math.nan
    found = _ISO.fullmatch(text)
    if found is None:
        return _parse_english(text)
    year, month, day, hours, minutes, seconds, fraction, sign, east, east_minutes = found.groups()
    time = _midnight(int(year), int(month or 1), int(day or 1))
    if hours:
        time += _since_midnight(int(hours), minutes, seconds, fraction)
    if sign:
        time -= _offset(sign, east, east_minutes)
    return clip(time)


def _midnight(year: int, month: int, day: int) -> float:
    """Any month may have 31 days, as in Node: the extra ones carry over."""
    return day_of(year, month, day) * DAY if 1 <= month <= 12 and 1 <= day <= 31 else math.nan


def _since_midnight(hours: int, minutes: str, seconds: str | None, fraction: str | None) -> float:
    minute, second = int(minutes), int(seconds or 0)
    time = ((hours * 60 + minute) * 60 + second) * 1000
    if fraction:
        time += int(fraction[:3].ljust(3, "0"))
    return time if minute < 60 and second < 60 and time <= DAY else math.nan


def _offset(sign: str, hours: str, minutes: str | None) -> int:
    return (int(hours) * 60 + int(minutes or 0)) * (60_000 if sign == "+" else -60_000)


def _parse_english(text: str) -> float:
    text = re.sub(r"\([^)]*\)|[\s\ufeff]", " ", text.lower())
    clock, zone = re.search(_CLOCK, text), re.search(_ZONE, text)
    if clock and zone and zone.start() < clock.start():
        clock = None  # It is an offset, as in `GMT-05:00`.
    time = 0.0
    if clock:
        hours = int(clock[1])
        if clock[5]:
            if hours > 12:
                return math.nan
            hours = hours % 12 + 12 * (clock[5] == "p")
        time = _since_midnight(hours, clock[2], clock[3], clock[4])
    anchor = zone or clock
    offset = anchor and re.compile(_OFFSET).search(text, anchor.end())
    if offset:
        time -= _offset(*offset.groups())
    elif zone and zone[1]:
        time += 3_600_000 * (_HOURS_WEST[zone[1]] - (zone[2] == "d"))
    for used in filter(None, (clock, zone, offset)):
        text = text[: used.start()] + " " * len(used[0]) + text[used.end() :]
    return clip(_parse_day(re.findall(r"[0-9]+|[^\s0-9,./-]+", text)) + time)


def _parse_day(tokens: list[str]) -> float:
    if tokens and tokens[0].startswith(_WEEKDAY_STARTS):
        del tokens[0]
    numbers = [int(token) for token in tokens if token.isascii() and token.isdigit()]
    months = [_MONTH_NUMBERS[token[:3]] for token in tokens if token[:3] in _MONTH_NUMBERS]
    if len(numbers) + len(months) != len(tokens) or max(numbers, default=0) > 999_999:
        return math.nan
    year_first = bool(numbers) and not 1 <= numbers[0] <= 31
    match months, numbers:
        case [], [year, month, day] if year_first:
            pass
        case [month], [year, day] if year_first:
            pass
        case ([], [year, month]) | ([month], [year]) if year_first:
            day = 1
        case ([], [month, day, year]) | ([month], [day, year]):
            pass
        case _:
            return math.nan
    return _midnight(year + (2000 if year < 50 else 1900 if year < 100 else 0), month, day)
