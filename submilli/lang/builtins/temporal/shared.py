"""The members that several types define alike."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, TypeVar

from submilli.lang.builtins.intl.options import Options, read_options
from submilli.lang.builtins.temporal.arithmetic import Origin
from submilli.lang.builtins.temporal.model import (
    Duration,
    Point,
    Span,
    TemporalValue,
    ZonedDateTime,
)
from submilli.lang.builtins.temporal.options import for_measuring, rejects
from submilli.lang.builtins.temporal.reading import to_duration
from submilli.lang.builtins.temporal.units import DAY, HOUR, sign_of
from submilli.lang.values.classes import NativeType, base_of
from submilli.lang.values.errors import range_error, type_error
from submilli.lang.values.model import UNDEFINED, Value

if TYPE_CHECKING:
    from submilli.lang.values.run import Run

T = TypeVar("T", bound=TemporalValue)
P = TypeVar("P", bound=Point)
Writer = Callable[["Run", T, Options], str]
Adder = Callable[["Run", P, Span, bool], P]

MEASURING_FUEL = 200


def text(native: NativeType) -> Callable[[Writer[T]], Writer[T]]:
    """`(run, value, options)` serves `toString` and `toJSON`."""

    def define(write: Writer[T]) -> Writer[T]:
        @native.method("toString")
        def to_text(run: Run, value: T, options: Value = UNDEFINED) -> str:
            run.meter.spend(40)
            run.meter.new_string(48)
            return write(run, value, read_options(run, options))

        @native.method("toJSON")
        def to_json(run: Run, value: T) -> str:
            return to_text(run, value)

        @native.method("valueOf")
        def refuse_operators(run: Run, value: T) -> Value:
            raise type_error(
                f"Operators do not work on a Temporal.{native.name}: "
                "use compare() or equals(), or a template literal for its text"
            )

        return write

    return define


def define_identity(native: NativeType, convert: Callable[..., Point]) -> None:
    """`from` and `equals`"""
    native.static("from")(convert)

    @native.method("equals")
    def equals(run: Run, point: Point, other: Value) -> bool:
        other = _as(native, run, other, convert)
        return bool(point.position == other.position) and _same_zone(point, other)


def _as(native: NativeType, run: Run, item: Value, convert: Callable[..., Point]) -> Point:
    item = base_of(item)
    return item if isinstance(item, Point) and item.cls is native else convert(run, item)


def _same_zone(one: Point, two: Point) -> bool:
    if isinstance(one, ZonedDateTime) and isinstance(two, ZonedDateTime):
        return one.zone.rules == two.zone.rules
    return True


def arithmetic(
    native: NativeType, convert: Callable[..., Point], units: Sequence[int], usual_largest: int
) -> Callable[[Adder[P]], Adder[P]]:
    """`(run, point, span, reject)` serves `add` and `subtract`. The type also gets the rest."""
    define_identity(native, convert)

    @native.static("compare")
    def compare(run: Run, one: Value, two: Value) -> float:
        run.meter.spend(4)
        first = _as(native, run, one, convert)
        return float(sign_of(first.position - _as(native, run, two, convert).position))

    def measure(run: Run, start: Point, other: Value, options: Value, since: bool) -> Duration:
        run.meter.spend(MEASURING_FUEL)
        end = _as(native, run, other, convert)
        given = read_options(run, options)
        largest, rounding = for_measuring(run, given, units, usual_largest, "trunc")
        if largest <= DAY and not _same_zone(start, end):
            raise range_error("Days differ between zones: use withTimeZone, or measure in hours")
        origin = Origin(start.position, start.zone if isinstance(start, ZonedDateTime) else None)
        span = origin.until(end.position, largest, rounding.mirrored() if since else rounding)
        return Duration.balanced(run, span.negated() if since else span, max(largest, HOUR))

    @native.method("until")
    def until(run: Run, point: Point, other: Value, options: Value = UNDEFINED) -> Duration:
        return measure(run, point, other, options, since=False)

    @native.method("since")
    def since(run: Run, point: Point, other: Value, options: Value = UNDEFINED) -> Duration:
        return measure(run, point, other, options, since=True)

    def define(move: Adder[P]) -> Adder[P]:
        @native.method("add")
        def add(run: Run, point: P, duration: Value, options: Value = UNDEFINED) -> P:
            run.meter.spend(30)
            return move(run, point, to_duration(run, duration).span, rejects(run, options))

        @native.method("subtract")
        def subtract(run: Run, point: P, duration: Value, options: Value = UNDEFINED) -> P:
            run.meter.spend(30)
            return move(
                run, point, to_duration(run, duration).span.negated(), rejects(run, options)
            )

        return move

    return define
