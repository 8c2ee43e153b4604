"""Time zones, from the `tzdata` package alone, so that no result depends on the host."""

from __future__ import annotations

import re
from datetime import datetime, timedelta
from functools import cache
from importlib import import_module
from io import BytesIO
from pathlib import Path
from typing import TYPE_CHECKING

from submilli.lang.builtins.date.calendar import CYCLE_DAYS, day_of
from submilli.lang.values.errors import describe, range_error

if TYPE_CHECKING:
    from submilli.lang.values.run import Run

_DAY = 86_400
_EARLIEST, _LATEST = day_of(1000, 1, 1) * _DAY, day_of(9000, 1, 1) * _DAY
_EPOCH = datetime(1970, 1, 1)
_OFFSET = r"([+-])([01][0-9]|2[0-3])(?::?([0-5][0-9]))?"
_LOADING_FUEL = 5_000


class Zone:
    """A zone whose offset never changes. Times and offsets are in seconds."""

    def __init__(self, name: str, offset: int = 0) -> None:
        self.name = name
        self.rules: object = name if name[0] in "+-" else "UTC"
        """Equal for two names of one zone."""
        self._offset = offset

    def offset_at(self, time: int) -> int:
        return self._offset

    def offsets_for(self, clock: int) -> tuple[int, int]:
        """The offsets before and after a change that skips or repeats this clock time."""
        return self._offset, self._offset

    def abbreviation_at(self, time: int) -> str:
        return "UTC" if self.rules == "UTC" else "" if self._offset else "GMT"


class _NamedZone(Zone):
    def __init__(self, name: str, data: bytes) -> None:
        from zoneinfo import ZoneInfo

        self.name = name
        self.rules = data
        self._info = ZoneInfo.from_file(BytesIO(data))
        self._epoch = _EPOCH.replace(tzinfo=self._info)

    def _moment(self, seconds: int) -> datetime:
        """No zone changes before the year 1000, and far ahead they repeat with the calendar."""
        if seconds > _LATEST:
            seconds = _LATEST + (seconds - _LATEST) % (CYCLE_DAYS * _DAY)
        return self._epoch + timedelta(0, max(seconds, _EARLIEST))

    def offset_at(self, time: int) -> int:
        return _offset_of(self._info.fromutc(self._moment(time)))

    def offsets_for(self, clock: int) -> tuple[int, int]:
        moment = self._moment(clock)
        return _offset_of(moment), _offset_of(moment.replace(fold=1))

    def abbreviation_at(self, time: int) -> str:
        return self._info.fromutc(self._moment(time)).tzname() or ""


def _offset_of(moment: datetime) -> int:
    return int((moment.utcoffset() or timedelta()).total_seconds())


UTC = Zone("UTC")


class _Loaded(dict[str, Zone]):
    """The named zones that a run has paid to load, whether or not the process had them."""


def find_zone(run: Run, name: str) -> Zone | None:
    """By an IANA name in any case, or by an offset such as `+05:30`."""
    if len(name) > 40 or not name.isascii():
        return None
    key = name.lower()
    if key == "utc":
        return UTC
    if offset := key.startswith(("+", "-")) and re.fullmatch(_OFFSET, key):
        return _fixed(int(offset[1] + "60") * (int(offset[2]) * 60 + int(offset[3] or 0)))
    loaded = run.cache(_Loaded)
    if key not in loaded:
        if key not in _names():
            return None
        run.meter.spend(_LOADING_FUEL)
        loaded[key] = _load(_names()[key])
    return loaded[key]


def unknown_zone(name: str) -> BaseException:
    return range_error(
        f"Invalid time zone {describe(name)}: use an IANA name such as Europe/Paris, or +01:00"
    )


def offset_text(offset: int) -> str:
    minutes, seconds = divmod(abs(offset), 60)
    text = f"{'-' if offset < 0 else '+'}{minutes // 60:02}:{minutes % 60:02}"
    return f"{text}:{seconds:02}" if seconds else text


@cache
def _fixed(offset: int) -> Zone:
    return Zone(offset_text(offset), offset)


@cache
def _directory() -> Path:
    return Path(import_module("tzdata").__path__[0])


@cache
def _names() -> dict[str, str]:
    names = (_directory() / "zones").read_text("ascii").split()
    return {name.lower(): name for name in names if name != "Factory"}


@cache
def _load(name: str) -> Zone:
    zone = _NamedZone(name, (_directory() / "zoneinfo" / name).read_bytes())
    if zone.abbreviation_at(_EARLIEST) in ("UTC", "GMT"):  # Every other zone starts on local time.
        return Zone(name)
    return zone
