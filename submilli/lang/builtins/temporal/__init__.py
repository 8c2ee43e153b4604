"""`Temporal`, for the ISO calendar: https://tc39.es/proposal-temporal/docs/

Times are whole nanoseconds. A *moment* counts from 1970 in UTC, and a *clock* is what a wall clock
and calendar show, counted the same way. `model` holds the values, `reading` and `iso` make them
from arguments, `arithmetic` adds and measures, and the other modules define the members.
"""

from submilli.lang.builtins.temporal import durations, exact, locale, plain
from submilli.lang.builtins.temporal.model import TEMPORAL, TemporalValue

__all__ = ["TEMPORAL", "TemporalValue", "durations", "exact", "locale", "plain"]

GLOBALS = {"Temporal": TEMPORAL}
