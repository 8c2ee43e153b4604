"""Adds durations and measures them. Without a zone it all works as in UTC."""

from __future__ import annotations

from submilli.lang.builtins.date.calendar import date_of, day_of, days_in_month
from submilli.lang.builtins.date.zones import UTC, Zone
from submilli.lang.builtins.temporal.model import (
    PlainDate,
    Span,
    clock_at,
    require_within,
)
from submilli.lang.builtins.temporal.units import (
    DAY,
    LENGTHS,
    MONTH,
    NANOSECOND,
    ONE_DAY,
    ONE_MINUTE,
    ONE_SECOND,
    WEEK,
    YEAR,
    Rounding,
    round_to,
    sign_of,
    split,
)
from submilli.lang.values.errors import range_error

# Calendar


def in_range(name: str, value: int, least: int, most: int, reject: bool) -> int:
    """The nearest value that a field can have."""
    if least <= value <= most:
        return value
    if reject:
        raise range_error(f"{name} must be from {least} to {most}, not {value}")
    return max(least, min(value, most))


def valid_day(year: int, month: int, day: int, reject: bool) -> int:
    month = in_range("month", month, 1, 12, reject)
    return day_of(year, month, in_range("day", day, 1, days_in_month(year, month), reject))


def add_to_day(day: int, span: Span, reject: bool = False) -> int:
    """Leaves out the span's time."""
    if span.years or span.months:
        year, month, day_of_month = date_of(day)
        years, month = divmod(month - 1 + span.months, 12)
        day = valid_day(year + span.years + years, month + 1, day_of_month, reject)
    day += 7 * span.weeks + span.days
    require_within(day * ONE_DAY, PlainDate.first, PlainDate.last)
    return day


def days_between(start: int, end: int, largest: int) -> Span:
    if largest >= DAY:
        return Span(days=end - start)
    if largest == WEEK:
        return Span(0, 0, *split(end - start, 7))
    (year, month, day), (end_year, end_month, end_day) = date_of(start), date_of(end)
    sign = sign_of(end - start)
    months = 12 * (end_year - year) + end_month - month
    if sign * (day - end_day) > 0:  # The last month is not complete.
        months -= sign
    days = end - add_to_day(start, Span(months=months))
    years, months = split(months, 12) if largest == YEAR else (0, months)
    return Span(years, months, 0, days)


# Zones


def _offsets(zone: Zone, clock: int) -> tuple[int, int]:
    before, after = zone.offsets_for(clock // ONE_SECOND)
    return before * ONE_SECOND, after * ONE_SECOND


def moment_of(zone: Zone, clock: int, disambiguation: str = "compatible") -> int:
    before, after = _offsets(zone, clock)
    if before == after or disambiguation == "compatible":
        return clock - before
    if disambiguation == "reject":
        raise range_error(f"{zone.name} {'skips' if before < after else 'repeats'} that time")
    return clock - (max if disambiguation == "earlier" else min)(before, after)


def moment_with_offset(zone: Zone, clock: int, offset: int, *, to_minute: bool) -> int | None:
    """`None` unless the zone has that offset at that clock time."""
    before, after = _offsets(zone, clock)
    for actual in (before, after) if before >= after else ():
        if offset == actual or (to_minute and offset == in_minutes(actual)):
            return clock - actual
    return None


def in_minutes(offset: int) -> int:
    """An offset as ISO 8601 text gives it."""
    return round_to(offset, ONE_MINUTE, "halfExpand", offset < 0)


def start_of_day(zone: Zone, day: int) -> int:
    return moment_of(zone, day * ONE_DAY)


# Durations


class Origin:
    """The point that a duration starts from, which gives days and months their lengths."""

    __slots__ = ("_day", "_time", "_zone", "_zoned", "moment")

    def __init__(self, moment: int, zone: Zone | None = None) -> None:
        self.moment = moment
        self._zoned = zone is not None
        self._zone = zone or UTC
        self._day, self._time = divmod(clock_at(self._zone, moment), ONE_DAY)

    def _on_day(self, day: int) -> int:
        if day == self._day:
            return self.moment
        return moment_of(self._zone, day * ONE_DAY + self._time)

    def add(self, span: Span, reject: bool = False) -> int:
        return self._on_day(add_to_day(self._day, span, reject)) + span.time

    def until(self, end: int, largest: int, rounding: Rounding) -> Span:
        if largest > DAY:
            return Span(time=rounding.of_length(end - self.moment))
        if not self._zoned and largest == rounding.unit == DAY and rounding.increment == 1:
            days, rest = divmod(end - self.moment, ONE_DAY)
            if not rest:
                return Span(days=days)
        span = self._exactly_until(end, largest)
        if end == self.moment or (rounding.unit == NANOSECOND and rounding.increment == 1):
            return span
        if rounding.unit > DAY:
            span, grew = self._round_time(span, rounding)
        else:
            span, grew = self._round_days(span, end, rounding)
        if grew and rounding.unit != WEEK:
            return self._carry(span, min(rounding.unit, DAY), largest)
        return span

    def total(self, end: int, unit: int) -> float:
        if unit > DAY or end == self.moment:
            return (end - self.moment) / (LENGTHS[unit] or 1)
        _, _, numerator, denominator = self._bracket(self._exactly_until(end, unit), end, unit, 1)
        return numerator / denominator

    def _exactly_until(self, end: int, largest: int) -> Span:
        sign = sign_of(end - self.moment)
        day, time = divmod(clock_at(self._zone, end), ONE_DAY)
        if day != self._day and sign * (time - self._time) < 0:
            day -= sign
        while day != self._day and sign * (end - self._on_day(day)) < 0:
            day -= sign_of(day - self._day)
        return days_between(self._day, day, largest)._replace(time=end - self._on_day(day))

    def _bracket(self, span: Span, end: int, unit: int, step: int) -> tuple[Span, Span, int, int]:
        """The whole steps on either side of `span`, and its size in `unit` as a fraction."""
        sign = span.sign
        count = span[unit] + (split(span.days, 7)[0] if unit == WEEK else 0)
        count = split(count, step)[0] * step
        near, far = span.ending_in(unit, count), span.ending_in(unit, count + sign * step)
        start = self.add(near)
        length = abs(self.add(far) - start) or 1  # A zone may skip a whole day.
        return near, far, count * length + (end - start) * step, length

    def _round_days(self, span: Span, end: int, rounding: Rounding) -> tuple[Span, bool]:
        unit, step, mode = rounding
        near, far, size, length = self._bracket(span, end, unit, step)
        grew = round_to(size, step * length, mode, span.sign < 0) != near[unit] * length
        return far if grew else near, grew

    def _round_time(self, span: Span, rounding: Rounding) -> tuple[Span, bool]:
        sign = span.sign
        passed = 0 if self._zoned else span.days * ONE_DAY
        time = rounding.of_length(passed + span.time) - passed
        day = add_to_day(self._day, span)
        beyond = time - (self._on_day(day + sign) - self._on_day(day))
        if sign * beyond < 0:
            return span._replace(time=time), False
        return span._replace(days=span.days + sign, time=rounding.of_length(beyond)), True

    def _carry(self, span: Span, rounded: int, largest: int) -> Span:
        """Rounding up may have completed a larger unit: 12 months are a year."""
        sign, end = span.sign, self.add(span)
        for unit in (WEEK,) if largest == WEEK else (MONTH, YEAR):
            if largest <= unit < rounded:
                whole = span.ending_in(unit, span[unit] + sign)
                if sign * (end - self.add(whole)) < 0:
                    break
                span = whole
        return span
