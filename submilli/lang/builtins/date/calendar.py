"""The Gregorian calendar, for any year. A day is its distance from 1970-01-01."""

from datetime import date
from functools import lru_cache

MONTHS = (
    *("January", "February", "March", "April", "May", "June"),
    *("July", "August", "September", "October", "November", "December"),
)
WEEKDAYS = ("Sunday", "Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday")

CYCLE_DAYS = 146_097
"""The calendar repeats after 400 years, which brings any year within reach of `datetime`."""

_EPOCH = date(1970, 1, 1).toordinal()
_MONTH_LENGTHS = (31, 28, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31)


@lru_cache(maxsize=1024)
def day_of(year: int, month: int, day: int) -> int:
    """`month` counts from 1. A month or day out of range carries over."""
    cycles, months = divmod(12 * year + month - 13, 4800)
    first = date(months // 12 + 1, months % 12 + 1, 1).toordinal()
    return cycles * CYCLE_DAYS + first - _EPOCH + day - 1


@lru_cache(maxsize=1024)
def date_of(day: int) -> tuple[int, int, int]:
    """The year, the month from 1, and the day of the month."""
    cycles, rest = divmod(day + _EPOCH - 1, CYCLE_DAYS)
    found = date.fromordinal(rest + 1)
    return found.year + 400 * cycles, found.month, found.day


def weekday_of(day: int) -> int:
    """From 0 for Sunday."""
    return (day + 4) % 7


def is_leap(year: int) -> bool:
    return year % 4 == 0 and (year % 100 != 0 or year % 400 == 0)


def days_in_month(year: int, month: int) -> int:
    return _MONTH_LENGTHS[month - 1] + (month == 2 and is_leap(year))


def iso_date(day: int) -> str:
    year, month, day = date_of(day)
    return f"{year:{'04' if 0 <= year <= 9999 else '+07'}}-{month:02}-{day:02}"
