"""Units of time, and rounding to them."""

from __future__ import annotations

from typing import NamedTuple

NAMES = (
    *("year", "month", "week", "day", "hour", "minute", "second"),
    *("millisecond", "microsecond", "nanosecond"),
)
YEAR, MONTH, WEEK, DAY, HOUR, MINUTE, SECOND, MILLISECOND, MICROSECOND, NANOSECOND = range(10)
"""A unit is its place among a duration's fields, so a larger unit is a lower number."""

ONE_SECOND = 10**9
ONE_MINUTE = 60 * ONE_SECOND
ONE_DAY = 86_400 * ONE_SECOND
LENGTHS = (0, 0, 0, ONE_DAY, 60 * ONE_MINUTE, ONE_MINUTE, ONE_SECOND, 10**6, 10**3, 1)
"""In nanoseconds. Years, months and weeks have none without a date to start from."""

MODES = (
    *("ceil", "floor", "expand", "trunc"),
    *("halfCeil", "halfFloor", "halfExpand", "halfTrunc", "halfEven"),
)
_MIRRORED = {"ceil": "floor", "floor": "ceil", "halfCeil": "halfFloor", "halfFloor": "halfCeil"}


class Rounding(NamedTuple):
    unit: int
    increment: int
    mode: str

    @property
    def step(self) -> int:
        return LENGTHS[self.unit] * self.increment

    def mirrored(self) -> Rounding:
        """For a value that is to be negated afterwards."""
        return self._replace(mode=_MIRRORED.get(self.mode, self.mode))

    def of_length(self, length: int) -> int:
        return round_to(length, self.step, self.mode, length < 0)

    def of_moment(self, moment: int) -> int:
        """Down is towards the past, also before 1970."""
        return round_to(moment, self.step, self.mode, False)

    def of_clock(self, clock: int) -> int:
        """Steps count from the start of the next larger unit, which `halfEven` can tell."""
        within = clock % LENGTHS[max(self.unit - 1, DAY)]
        return clock - within + self.of_moment(within)


def round_to(value: int, step: int, mode: str, negative: bool) -> int:
    """A multiple of `step`. `negative` says which way is away from zero."""
    below, rest = divmod(value, step)
    if not rest:
        return value
    if mode.startswith("half") and 2 * rest != step:
        up = 2 * rest > step
    else:
        way = mode.removeprefix("half").lower()
        up = way in ("ceil", "trunc" if negative else "expand") or (
            way == "even" and below & 1 == 1
        )
    return (below + up) * step


def sign_of(value: int) -> int:
    return (value > 0) - (value < 0)


def split(value: int, size: int) -> tuple[int, int]:
    """`divmod`, towards zero."""
    whole = sign_of(value) * (abs(value) // size)
    return whole, value - whole * size
