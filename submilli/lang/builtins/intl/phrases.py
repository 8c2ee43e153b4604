"""`Intl.PluralRules`, `Intl.ListFormat` and `Intl.RelativeTimeFormat`: English around values."""

from __future__ import annotations

import math
from typing import TYPE_CHECKING

from submilli.lang.builtins.intl.numbers import NumberFormat
from submilli.lang.builtins.intl.objects import ListService, PluralService, RelativeTimeService
from submilli.lang.builtins.intl.options import choice, read_format
from submilli.lang.builtins.text import concatenate
from submilli.lang.values.convert import to_number, to_string
from submilli.lang.values.errors import describe, range_error, type_error
from submilli.lang.values.iteration import to_list
from submilli.lang.values.model import UNDEFINED, Value

if TYPE_CHECKING:
    from submilli.lang.values.run import Run

_WIDTHS = ("long", "short", "narrow")
_ORDINALS = {"1": "one", "2": "two", "3": "few"}

# For each width: what parts two items, and what stands before the last of more.
_JOINTS = {
    "conjunction": ((" and ", ", and "), (" & ", ", & "), (", ", ", ")),
    "disjunction": ((" or ", ", or "),) * 3,
    "unit": ((", ", ", "), (", ", ", "), (" ", " ")),
}

# Short, short in the plural, and narrow.
_ABBREVIATIONS = {
    "year": ("yr.", "yr.", "y"),
    "quarter": ("qtr.", "qtrs.", "q"),
    "month": ("mo.", "mo.", "mo"),
    "week": ("wk.", "wk.", "w"),
    "day": ("day", "days", "d"),
    "hour": ("hr.", "hr.", "h"),
    "minute": ("min.", "min.", "m"),
    "second": ("sec.", "sec.", "s"),
}
_NEARBY: dict[float, str] = {-1: "last", 0: "this", 1: "next"}
_IDIOMS: dict[str, dict[float, str]] = {
    "day": {-1: "yesterday", 0: "today", 1: "tomorrow"},
    "hour": {0: "this hour"},
    "minute": {0: "this minute"},
    "second": {0: "now"},
}


def _digits(run: Run, number: float) -> str:
    return NumberFormat(run, UNDEFINED, UNDEFINED).apply(run, abs(number))


class PluralRules(PluralService):
    __slots__ = ("_ordinal",)

    def __init__(self, run: Run, locales: Value, options: Value) -> None:
        given = read_format(run, locales, options, ("type",))
        self._ordinal = choice(run, given, "type", ("cardinal", "ordinal")) == "ordinal"

    def apply(self, run: Run, *args: Value) -> str:
        digits = _digits(run, to_number(run, args[0]))
        if not self._ordinal:
            return "one" if digits == "1" else "other"
        if "." in digits or digits[-2:-1] == "1":
            return "other"
        return _ORDINALS.get(digits[-1], "other")


class ListFormat(ListService):
    __slots__ = ("_joints",)

    def __init__(self, run: Run, locales: Value, options: Value) -> None:
        given = read_format(run, locales, options, ("type", "style"))
        by_width = _JOINTS[choice(run, given, "type", _JOINTS, "conjunction")]
        self._joints = by_width[_WIDTHS.index(choice(run, given, "style", _WIDTHS, "long"))]

    def apply(self, run: Run, *args: Value) -> str:
        items = [] if args[0] is UNDEFINED else to_list(run, args[0])
        run.meter.spend(10 + len(items))
        for item in items:
            if type(item) is not str:
                raise type_error(f"Only strings can be listed, not {describe(item)}")
        pair, last = self._joints
        if len(items) <= 2:
            return concatenate(run, items, pair)
        final = items.pop()
        leading = concatenate(run, items, " " if last == " " else ", ")
        return concatenate(run, [leading, final], last)


class RelativeTimeFormat(RelativeTimeService):
    __slots__ = ("_idiomatic", "_width")

    def __init__(self, run: Run, locales: Value, options: Value) -> None:
        given = read_format(run, locales, options, ("numeric", "style"))
        self._idiomatic = choice(run, given, "numeric", ("always", "auto")) == "auto"
        self._width = choice(run, given, "style", _WIDTHS, "long")

    def apply(self, run: Run, *args: Value) -> str:
        count = to_number(run, args[0])
        if not math.isfinite(count):
            raise range_error(f"A relative time must be finite, not {describe(count)}")
        named = {"unit": to_string(run, args[1])[:16].removesuffix("s")}
        unit = choice(run, named, "unit", _ABBREVIATIONS)
        digits = _digits(run, count)
        run.meter.new_string(16 + len(digits))
        short, shorts, narrow = _ABBREVIATIONS[unit]
        one, many = (unit, unit + "s") if self._width == "long" else (short, shorts)
        if self._idiomatic:
            idioms = _IDIOMS.get(unit) or {near: f"{word} {one}" for near, word in _NEARBY.items()}
            if count in idioms:
                return idioms[count]
        word = narrow if self._width == "narrow" else " " + (one if digits == "1" else many)
        return f"{digits}{word} ago" if math.copysign(1, count) < 0 else f"in {digits}{word}"
