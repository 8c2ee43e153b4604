"""`Date`, whose local time is UTC. The calendar and the zones also serve `Intl` and `Temporal`."""

from submilli.lang.builtins.date.objects import DATE, Date
from submilli.lang.builtins.date.times import iso_text

__all__ = ["DATE", "Date", "iso_text"]

GLOBALS = {"Date": DATE}
