"""`toLocaleString`, for the types that `Intl` can show."""

from __future__ import annotations

from typing import TYPE_CHECKING

from submilli.lang.builtins.intl.options import Options, read_options
from submilli.lang.builtins.temporal.model import (
    DATE,
    DATE_TIME,
    INSTANT,
    TIME,
    ZONED,
    Point,
    ZonedDateTime,
)
from submilli.lang.values.classes import NativeType
from submilli.lang.values.errors import type_error
from submilli.lang.values.model import UNDEFINED, Value

if TYPE_CHECKING:
    from submilli.lang.values.run import Run

_DAY = frozenset({"weekday", "year", "month", "day", "dateStyle"})
_CLOCK = frozenset({"hour", "minute", "second", "fractionalSecondDigits", "timeStyle"})
_SHOWN = _DAY | _CLOCK | {"timeZoneName"}


def _for_zoned(point: ZonedDateTime, given: Options) -> Options:
    if "timeZone" in given:
        raise type_error("A ZonedDateTime is shown in its own zone: use withTimeZone first")
    usual = {} if _SHOWN & given.keys() else {"timeZoneName": "short"}
    return given | usual | {"timeZone": point.zone.name}


def _for_plain(native: NativeType, given: Options, fields: frozenset[str]) -> Options:
    """Without what the type does not hold."""
    lacking = _SHOWN - fields
    if lacking & given.keys() and not fields & given.keys():
        raise type_error(f"A {native.name} can show only {', '.join(sorted(fields))}")
    kept = {name: given[name] for name in given if name not in lacking and name != "timeZone"}
    if kept.get("timeStyle") in ("full", "long"):  # These would name a zone.
        kept["timeStyle"] = "medium"
    return kept


def _define(native: NativeType, fields: frozenset[str]) -> None:
    @native.method("toLocaleString")
    def to_locale_text(
        run: Run, point: Point, locales: Value = UNDEFINED, options: Value = UNDEFINED
    ) -> str:
        from submilli.lang.builtins.intl.dates import DateFormat

        given = read_options(run, options)
        if isinstance(point, ZonedDateTime):
            given = _for_zoned(point, given)
        elif native is not INSTANT:
            given = _for_plain(native, given, fields)
        layout = DateFormat(run, locales, given, day=fields >= _DAY, clock=fields >= _CLOCK)
        return layout.format(run, float(point.position // 1_000_000))


_define(INSTANT, _SHOWN)
_define(ZONED, _SHOWN)
_define(DATE_TIME, _DAY | _CLOCK)
_define(DATE, _DAY)
_define(TIME, _CLOCK)
