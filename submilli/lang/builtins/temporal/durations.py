"""The members of `Duration`."""

from __future__ import annotations

from typing import TYPE_CHECKING

from submilli.lang.builtins.intl.options import Options, read_options
from submilli.lang.builtins.temporal import fields, iso, shared
from submilli.lang.builtins.temporal.arithmetic import Origin
from submilli.lang.builtins.temporal.model import DURATION, Duration, Span
from submilli.lang.builtins.temporal.options import (
    for_measuring,
    for_text,
    read_or_shorthand,
    required_unit,
)
from submilli.lang.builtins.temporal.reading import to_duration, to_origin
from submilli.lang.builtins.temporal.units import DAY, HOUR, LENGTHS, SECOND, sign_of
from submilli.lang.values.errors import range_error
from submilli.lang.values.model import UNDEFINED, Value, is_primitive

if TYPE_CHECKING:
    from submilli.lang.values.run import Run


def _origin(run: Run, given: Options, largest: int) -> Origin | None:
    """Where the duration starts, which must be known if `largest` has no fixed length."""
    run.meter.spend(shared.MEASURING_FUEL)
    if "relativeTo" in given:
        return to_origin(run, given["relativeTo"])
    if largest < DAY:
        raise range_error("Years, months and weeks have no fixed length: give a relativeTo date")
    return None


@DURATION.constructor
def construct(run: Run, *args: Value) -> Duration:
    if args and not is_primitive(args[0]):
        return to_duration(run, args[0])
    given = dict(zip(fields.DURATION, args, strict=False))
    if given.get("years", UNDEFINED) is UNDEFINED:
        given["years"] = 0.0
    return fields.duration_from(run, given)


@DURATION.static("from")
def convert(run: Run, item: Value) -> Duration:
    return Duration(run, item.fields) if type(item) is Duration else to_duration(run, item)


@DURATION.static("compare")
def compare(run: Run, one: Value, two: Value, options: Value = UNDEFINED) -> float:
    first, second = to_duration(run, one), to_duration(run, two)
    if first.fields == second.fields:
        return 0.0
    origin = _origin(run, read_options(run, options), min(first.largest, second.largest))
    if origin is None:
        return float(sign_of(first.span.flat - second.span.flat))
    return float(sign_of(origin.add(first.span) - origin.add(second.span)))


def _define_field(unit: int, name: str) -> None:
    @DURATION.getter(name)
    def get(run: Run, duration: Duration) -> float:
        return float(duration.fields[unit])


for _unit, _name in enumerate(fields.DURATION):
    _define_field(_unit, _name)


@DURATION.getter("sign")
def sign(run: Run, duration: Duration) -> float:
    return float(duration.span.sign)


@DURATION.getter("blank")
def blank(run: Run, duration: Duration) -> bool:
    return not any(duration.fields)


@DURATION.method("abs")
def absolute(run: Run, duration: Duration) -> Duration:
    return Duration(run, map(abs, duration.fields))


@DURATION.method("negated")
def negate(run: Run, duration: Duration) -> Duration:
    return Duration(run, (-field for field in duration.fields))


@DURATION.method("with")
def change(run: Run, duration: Duration, item: Value) -> Duration:
    return fields.duration_from(run, item, duration.fields)


@DURATION.method("add")
def add(run: Run, duration: Duration, item: Value) -> Duration:
    other = to_duration(run, item)
    largest = min(duration.largest, other.largest)
    if largest < DAY:
        raise range_error("Years, months and weeks have no fixed length: add them to a date")
    return Duration.balanced(run, Span(time=duration.span.flat + other.span.flat), largest)


@DURATION.method("subtract")
def subtract(run: Run, duration: Duration, item: Value) -> Duration:
    return add(run, duration, negate(run, to_duration(run, item)))


@DURATION.method("round")
def round_duration(run: Run, duration: Duration, to: Value) -> Duration:
    given = read_or_shorthand(run, to, "smallestUnit")
    if "smallestUnit" not in given and "largestUnit" not in given:
        raise range_error("smallestUnit or largestUnit is required")
    largest, rounding = for_measuring(run, given, range(10), duration.largest, "halfExpand")
    if rounding.increment > 1 and largest < rounding.unit <= DAY:
        raise range_error("With this roundingIncrement, largestUnit must equal smallestUnit")
    origin = _origin(run, given, min(largest, duration.largest))
    if origin is None:
        return Duration.balanced(run, Span(time=rounding.of_length(duration.span.flat)), largest)
    span = origin.until(origin.add(duration.span), largest, rounding)
    return Duration.balanced(run, span, max(largest, HOUR))


@DURATION.method("total")
def total(run: Run, duration: Duration, of: Value) -> float:
    given = read_or_shorthand(run, of, "unit")
    unit = required_unit(run, given, "unit", range(10))
    origin = _origin(run, given, min(unit, duration.largest))
    if origin is None:
        return duration.span.flat / LENGTHS[unit]
    return origin.total(origin.add(duration.span), unit)


@shared.text(DURATION)
def duration_text(run: Run, duration: Duration, given: Options) -> str:
    digits, rounding = for_text(run, given, SECOND)
    if rounding.step > 1:
        span = duration.span._replace(time=rounding.of_length(duration.span.time))
        duration = Duration.balanced(run, span, min(duration.largest, SECOND))
    return iso.duration_text(duration, digits)
