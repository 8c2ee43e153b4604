"""Time values, which are milliseconds since 1970 or NaN, and their parts."""

import math
from collections.abc import Sequence

from submilli.lang.builtins.date.calendar import (
    MONTHS,
    WEEKDAYS,
    date_of,
    day_of,
    iso_date,
    weekday_of,
)

DAY = 86_400_000
_LATEST = 100_000_000 * DAY
_FARTHEST_YEAR = 1_000_000


def clip(time: float) -> float:
    return float(math.trunc(time)) if -_LATEST <= time <= _LATEST else math.nan


def clock_of(time: float) -> tuple[int, int, int, int]:
    """Hours, minutes, seconds and milliseconds."""
    rest = int(time) % DAY
    return rest // 3_600_000, rest // 60_000 % 60, rest // 1000 % 60, rest % 1000


def parts_of(time: float) -> list[float]:
    """The seven arguments of `Date.UTC`."""
    year, month, day = date_of(int(time) // DAY)
    return [year, month - 1, day, *clock_of(time)]


def time_of(parts: Sequence[float]) -> float:
    """The reverse of `parts_of`. A part out of range carries over."""
    if not all(map(math.isfinite, parts)):
        return math.nan
    year, month, day, hours, minutes, seconds, milliseconds = map(math.trunc, parts)
    if abs(year) > _FARTHEST_YEAR or abs(month) > 10 * _FARTHEST_YEAR:
        return math.nan
    hours += 24 * day_of(year, month + 1, day)
    return clip(((hours * 60 + minutes) * 60 + seconds) * 1000 + milliseconds)


def iso_text(time: float) -> str:
    hours, minutes, seconds, milliseconds = clock_of(time)
    return f"{iso_date(int(time) // DAY)}T{hours:02}:{minutes:02}:{seconds:02}.{milliseconds:03}Z"


def _words(time: float) -> dict[str, str]:
    days = int(time) // DAY
    year, month, day = date_of(days)
    hours, minutes, seconds, _ = clock_of(time)
    return {
        "weekday": WEEKDAYS[weekday_of(days)][:3],
        "year": f"{year:04}" if year >= 0 else f"{year:05}",
        "month": MONTHS[month - 1][:3],
        "day": f"{day:02}",
        "clock": f"{hours:02}:{minutes:02}:{seconds:02}",
    }


def fill(layout: str, time: float) -> str:
    return layout.format_map(_words(time)) if time == time else "Invalid Date"
