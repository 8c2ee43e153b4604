"""ISO 8601 text, with the zone and calendar annotations of RFC 9557."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING, NamedTuple

from submilli.lang.builtins.date.calendar import iso_date
from submilli.lang.builtins.temporal.arithmetic import valid_day
from submilli.lang.builtins.temporal.model import LEAP_YEAR, Duration, Span
from submilli.lang.builtins.temporal.units import (
    HOUR,
    LENGTHS,
    MINUTE,
    NANOSECOND,
    ONE_DAY,
    ONE_MINUTE,
    ONE_SECOND,
    SECOND,
)
from submilli.lang.values.errors import describe, range_error

if TYPE_CHECKING:
    from submilli.lang.values.run import Run

TO_THE_MINUTE = -1
"""A number of fraction digits that leaves out the seconds too."""

_LONGEST = 400

# Each is compiled on first use, by `re`'s own cache.
_YEAR = r"(?!-000000)(?P<year>\d{4}|[+-]\d{6})"
_MONTH, _DAY = r"(?P<month>0[1-9]|1[0-2])", r"(?P<day>0[1-9]|[12]\d|3[01])"
_OFFSET = r"[+-](?:[01]\d|2[0-3])(?:(?P<gap>:?)[0-5]\d(?:(?P=gap)[0-5]\d(?:[.,]\d{1,9})?)?)?"
_TIME = (
    r"(?P<hour>[01]\d|2[0-3])(?:(?P<colon>:?)(?P<minute>[0-5]\d)"
    rf"(?:(?P=colon)(?P<second>[0-5]\d|60)(?:[.,](?P<fraction>\d{{1,9}}))?)?)?"
    rf"(?P<offset>[Zz]|{_OFFSET})?"
)
_NOTES = r"(?:\[!?(?P<zone>[\w./:+-]+)\])?(?P<notes>(?:\[!?[a-z_][a-z\d_-]*=[A-Za-z\d-]+\])*)"
DATE_TIME = rf"(?a){_YEAR}(?P<dash>-?){_MONTH}(?P=dash){_DAY}(?:[Tt ]{_TIME})?{_NOTES}"
TIME = rf"(?a)[Tt]?{_TIME}{_NOTES}"
YEAR_MONTH = rf"(?a){_YEAR}-?{_MONTH}{_NOTES}"
MONTH_DAY = rf"(?a)(?:--)?{_MONTH}-?{_DAY}{_NOTES}"
_DURATION = (
    r"(?ai)([+-]?)P(?=.)(?:(\d+)Y)?(?:(\d+)M)?(?:(\d+)W)?(?:(\d+)D)?"
    r"(?:T(?=.)(?:(\d+)(?:[.,](\d{1,9})(?=H$))?H)?(?:(\d+)(?:[.,](\d{1,9})(?=M$))?M)?"
    r"(?:(\d+)(?:[.,](\d{1,9}))?S)?)?"
)


class Parsed(NamedTuple):
    day: int
    time: int | None
    offset: str | None
    """As written, which may be `Z`."""
    zone: str | None

    @property
    def clock(self) -> int:
        return self.day * ONE_DAY + (self.time or 0)

    @property
    def is_utc(self) -> bool:
        return self.offset in ("Z", "z")


def _match(run: Run, form: str, text: str) -> re.Match[str] | None:
    if len(text) > _LONGEST:
        return None
    run.meter.spend(30 + len(text))
    return re.fullmatch(form, text)


def is_form(run: Run, form: str, text: str) -> bool:
    return _match(run, form, text) is not None


def parse(run: Run, text: str, form: str = DATE_TIME) -> Parsed | None:
    found = _match(run, form, text)
    if found is None:
        return None
    part = found.groupdict().get
    if found["notes"]:
        _check_notes(found["notes"])
    year = int(part("year") or LEAP_YEAR)
    day = valid_day(year, int(part("month") or 1), int(part("day") or 1), reject=True)
    time = None
    if part("hour"):
        minutes = 60 * int(found["hour"]) + int(found["minute"] or 0)
        seconds = min(int(found["second"] or 0), 59)  # A leap second counts as the one before.
        time = minutes * ONE_MINUTE + seconds * ONE_SECOND + _billionths(found["fraction"])
    return Parsed(day, time, part("offset"), found["zone"])


def _billionths(fraction: str | None) -> int:
    return int(fraction.ljust(9, "0")) if fraction else 0


def _check_notes(notes: str) -> None:
    for critical, key, value in re.findall(r"\[(!?)(.*?)=(.*?)\]", notes):
        if key == "u-ca":
            require_iso_calendar(value)
        elif critical:
            raise range_error(f"Unknown annotation [!{key}={value}]")


def require_iso_calendar(name: str) -> None:
    if name[:8].lower() != "iso8601":
        raise range_error(f"The calendar {describe(name)} is not supported: only iso8601 is")


def parse_offset(run: Run, text: str) -> int:
    if not is_form(run, "(?a)" + _OFFSET, text):
        raise not_valid(text, "an offset", "+01:00")
    digits = re.sub("[:.,]", "", text[1:]).ljust(6, "0")
    seconds = 3600 * int(digits[:2]) + 60 * int(digits[2:4]) + int(digits[4:6])
    return int(text[0] + "1") * (seconds * ONE_SECOND + _billionths(digits[6:]))


def parse_duration(run: Run, text: str) -> Duration:
    found = _match(run, _DURATION, text)
    if found is None:
        raise not_valid(text, "a duration", "P1DT12H")
    fields = [int(digits or 0) for digits in found.group(2, 3, 4, 5, 6, 8, 10)] + [0, 0, 0]
    for unit, fraction in zip((HOUR, MINUTE, SECOND), found.group(7, 9, 11), strict=True):
        if fraction:
            rest = Span(time=_billionths(fraction) * LENGTHS[unit] // ONE_SECOND)
            fields[unit + 1 :] = Duration.balanced(run, rest, unit).fields[unit + 1 :]
    return Duration(run, [-field for field in fields] if found[1] == "-" else fields)


def not_valid(text: str, what: str, example: str) -> BaseException:
    return range_error(f"{describe(text)} is not {what} in ISO 8601 form, such as {example}")


def clock_text(clock: int, digits: int | None) -> str:
    return f"{iso_date(clock // ONE_DAY)}T{time_text(clock % ONE_DAY, digits)}"


def time_text(time: int, digits: int | None) -> str:
    """`digits` of the second's fraction; `None` for as many as it needs."""
    minutes, rest = divmod(time, ONE_MINUTE)
    text = f"{minutes // 60:02}:{minutes % 60:02}"
    if digits == TO_THE_MINUTE:
        return text
    return f"{text}:{rest // ONE_SECOND:02}{_fraction_text(rest % ONE_SECOND, digits)}"


def _fraction_text(billionths: int, digits: int | None) -> str:
    text = f"{billionths:09}".rstrip("0") if digits is None else f"{billionths:09}"[:digits]
    return text and "." + text


def duration_text(duration: Duration, digits: int | None) -> str:
    fields = [abs(field) for field in duration.fields]
    parts = [
        f"{field}{letter}" if field else "" for field, letter in zip(fields, "YMWDHM", strict=False)
    ]
    below_minutes = sum(fields[unit] * LENGTHS[unit] for unit in range(SECOND, NANOSECOND + 1))
    if below_minutes or digits is not None or not any(fields):
        seconds, billionths = divmod(below_minutes, ONE_SECOND)
        parts.append(f"{seconds}{_fraction_text(billionths, digits)}S")
    date, time = "".join(parts[:HOUR]), "".join(parts[HOUR:])
    return f"{'-' * (duration.span.sign < 0)}P{date}{time and 'T'}{time}"
