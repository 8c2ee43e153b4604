"""Reads the options of rounding, measuring, assigning and writing."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from submilli.lang.builtins.intl.options import Options, choice, read_options, whole_number
from submilli.lang.builtins.temporal.iso import TO_THE_MINUTE
from submilli.lang.builtins.temporal.units import (
    DAY,
    LENGTHS,
    MINUTE,
    MODES,
    NAMES,
    NANOSECOND,
    ONE_DAY,
    SECOND,
    Rounding,
)
from submilli.lang.values.convert import to_string
from submilli.lang.values.errors import describe, range_error, type_error
from submilli.lang.values.model import UNDEFINED, Value

if TYPE_CHECKING:
    from submilli.lang.values.run import Run


def rejects(run: Run, options: Value) -> bool:
    """Whether a field out of range is an error."""
    given = read_options(run, options)
    return choice(run, given, "overflow", ("constrain", "reject")) == "reject"


def disambiguation(run: Run, given: Options) -> str:
    ways = ("compatible", "earlier", "later", "reject")
    return choice(run, given, "disambiguation", ways, "compatible")


def read_or_shorthand(run: Run, options: Value, name: str) -> Options:
    """A string stands for the option `name`."""
    if options is UNDEFINED:
        raise type_error(f"Give a unit, or options with {name}")
    return {name: options} if type(options) is str else read_options(run, options)


def unit_of(run: Run, given: Options, name: str, allowed: Sequence[int]) -> int | None:
    if name not in given:
        return None
    text = to_string(run, given[name])
    if text == "auto" and name == "largestUnit":
        return None
    singular = text[:16].removesuffix("s")
    if singular not in NAMES or NAMES.index(singular) not in allowed:
        listed = ", ".join(NAMES[unit] for unit in allowed)
        raise range_error(f"{name} must be one of {listed}, not {describe(text)}")
    return NAMES.index(singular)


def required_unit(run: Run, given: Options, name: str, allowed: Sequence[int]) -> int:
    unit = unit_of(run, given, name, allowed)
    if unit is None:
        raise range_error(f"{name} is required")
    return unit


def _rounding(run: Run, given: Options, unit: int, mode: str) -> Rounding:
    increment = whole_number(run, given, "roundingIncrement", 1, 10**9) or 1
    return Rounding(unit, increment, choice(run, given, "roundingMode", MODES, mode))


def _require_even_steps(rounding: Rounding, *, whole_day: bool = False) -> Rounding:
    """The steps must fill the next larger unit, or else a day."""
    whole_day |= rounding.unit == DAY
    larger = ONE_DAY if whole_day else LENGTHS[rounding.unit - 1]
    if larger % rounding.step or (larger == rounding.step and not whole_day):
        raise range_error(
            f"roundingIncrement must divide {larger // LENGTHS[rounding.unit]} evenly"
        )
    return rounding


def for_round(run: Run, to: Value, allowed: Sequence[int], *, whole_day: bool = False) -> Rounding:
    given = read_or_shorthand(run, to, "smallestUnit")
    unit = required_unit(run, given, "smallestUnit", allowed)
    return _require_even_steps(_rounding(run, given, unit, "halfExpand"), whole_day=whole_day)


def for_measuring(
    run: Run, given: Options, allowed: Sequence[int], usual_largest: int, mode: str
) -> tuple[int, Rounding]:
    """The largest unit of a duration, and how to round it."""
    smallest = unit_of(run, given, "smallestUnit", allowed)
    rounding = _rounding(run, given, allowed[-1] if smallest is None else smallest, mode)
    largest = unit_of(run, given, "largestUnit", allowed)
    if largest is None:
        largest = min(usual_largest, rounding.unit)
    if largest > rounding.unit:
        raise range_error("largestUnit must not be smaller than smallestUnit")
    return largest, _require_even_steps(rounding) if rounding.unit > DAY else rounding


def for_text(run: Run, given: Options, largest: int = MINUTE) -> tuple[int | None, Rounding]:
    """The digits of a second's fraction, as `iso.time_text` takes them, and how to round."""
    if not given:
        return None, Rounding(NANOSECOND, 1, "trunc")
    mode = choice(run, given, "roundingMode", MODES, "trunc")
    digits = None
    if type(given.get("fractionalSecondDigits")) is float:
        digits = whole_number(run, given, "fractionalSecondDigits", 0, 9)
    else:
        choice(run, given, "fractionalSecondDigits", ("auto",))
    unit = unit_of(run, given, "smallestUnit", range(largest, NANOSECOND + 1))
    if unit is not None:
        return TO_THE_MINUTE if unit == MINUTE else 3 * (unit - SECOND), Rounding(unit, 1, mode)
    kept = 9 if digits is None else digits
    return digits, Rounding(SECOND + (kept + 2) // 3, 10 ** (-kept % 3), mode)


def calendar_note(run: Run, given: Options) -> str:
    shown = choice(run, given, "calendarName", ("auto", "always", "never", "critical"))
    return {"always": "[u-ca=iso8601]", "critical": "[!u-ca=iso8601]"}.get(shown, "")
