"""Hints that cross as strings, written as JSON has them.

Each is known by its class's name, so that its module is imported only by a host that uses it.
"""

from __future__ import annotations

import re
from typing import Any, ClassVar

from submilli.lang.values.model import Value
from submilli.lang.values.run import Run
from submilli.packages.python.codecs.base import Codec, Mismatch, Names
from submilli.packages.python.codecs.crossing import Crossing

_MAX_LENGTH = 256
_PARSE_FUEL = 10
_OBJECT_BYTES = 128
_DATE = r"\d{4}-\d\d-\d\d"


class Formatted(Codec):
    kind = "string"
    expected: ClassVar[str]
    pattern: ClassVar[str]
    """Python's own parsers also take spaces, `_`, week numbers and other scripts' digits."""

    def __init__(self, cls: type[Any]) -> None:
        self.cls = cls
        self._fits = re.compile(self.pattern, re.ASCII).fullmatch

    def __init_subclass__(cls) -> None:
        cls.note = f"{cls.expected[0].upper()}{cls.expected[1:]}."

    def spell(self, names: Names) -> str:
        return "string"

    def parse(self, text: str) -> object:
        return self.cls(text)

    def write(self, value: Any) -> str | None:
        """`None` for an instance that the format cannot hold."""
        return str(value)

    def decode(self, run: Run, value: Value) -> Any:
        run.meter.spend(_PARSE_FUEL)
        if type(value) is str and len(value) <= _MAX_LENGTH and self._fits(value):
            run.cache(Crossing).hold(run, _OBJECT_BYTES + len(value))
            try:
                return self.parse(value)
            except ValueError:
                pass
        raise Mismatch(self.expected, value)

    def encode(self, run: Run, value: Any) -> Value:
        text = self.write(value) if isinstance(value, self.cls) else None
        if text is None:
            raise Mismatch(self.expected, value)
        run.meter.new_string(len(text))
        return text


class Instant(Formatted):
    expected = 'an ISO 8601 time with its offset, such as "2026-01-31T09:30:00Z"'
    pattern = _DATE + r"T\d\d:\d\d(:\d\d(\.\d+)?)?(Z|[+-]\d\d:\d\d(:\d\d)?)"

    def parse(self, text: str) -> object:
        return self.cls.fromisoformat(text)

    def write(self, value: Any) -> str | None:
        return None if value.utcoffset() is None else iso_text(value)


class Day(Formatted):
    expected = 'a date, such as "2026-01-31"'
    pattern = _DATE

    def parse(self, text: str) -> object:
        return self.cls.fromisoformat(text)

    def write(self, value: Any) -> str | None:
        text = iso_text(value)
        return text if self._fits(text) else None  # A `datetime` is an instance of `date`.


class Amount(Formatted):
    kind = "number"  # A rule such as `amount > 100` would never hold for a string.
    expected = 'a decimal number in a string, such as "12.50"'
    pattern = r"-?\d+(\.\d+)?([eE][+-]?\d{1,3})?"

    def write(self, value: Any) -> str | None:
        return str(value) if value.is_finite() else None


class Uuid(Formatted):
    expected = 'a UUID, such as "123e4567-e89b-12d3-a456-426614174000"'
    pattern = r"(?i)[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}"


FORMATS: dict[str, type[Formatted]] = {
    "datetime.datetime": Instant,
    "datetime.date": Day,
    "decimal.Decimal": Amount,
    "uuid.UUID": Uuid,
}


def full_name(cls: type) -> str:
    return f"{cls.__module__}.{cls.__qualname__}"


def iso_text(value: Any) -> str:
    text: str = value.isoformat()
    return text[:-6] + "Z" if text.endswith("+00:00") else text
