"""Hints whose values have no parts. Nothing is coerced, and no subclass reaches a program."""

from __future__ import annotations

from collections.abc import Mapping
from itertools import repeat
from types import NoneType
from typing import Any

from submilli.lang.utf16 import from_units, to_units
from submilli.lang.values.convert import SAFE_INTEGER
from submilli.lang.values.hostdata import to_guest, to_host
from submilli.lang.values.meter import STRING_BYTES
from submilli.lang.values.model import UNDEFINED, Bytes, Value
from submilli.lang.values.run import Run
from submilli.packages.python import spelling
from submilli.packages.python.codecs.base import Codec, Mismatch, Names, all_of_type, encode_mixed

SHORT_TEXT = 64
"""A string up to this long is read for free."""

_SAFE = float(SAFE_INTEGER)  # Comparing a float with so large an int is slow.
_BYTES_OVERHEAD = 160
_WHOLE = "a whole number, at most 2^53 - 1 in size"


class Scalar(Codec):
    is_plain = True

    def spell(self, names: Names) -> str:
        return self.kind


class Text(Scalar):
    kind = "string"

    def decode(self, run: Run, value: Value) -> str:
        if type(value) is not str:
            raise self.mismatch(value)
        if not value.isascii():
            run.meter.new_string(2 * len(value), ascii=False)
            return from_units(value)
        if len(value) > SHORT_TEXT:
            run.meter.scan(len(value))  # The host will read every copy of a shared string.
        return value

    def encode(self, run: Run, value: Any) -> Value:
        if not isinstance(value, str):
            raise self.mismatch(value)
        return to_guest(run, value)

    def encode_all(self, run: Run, values: list[Any]) -> list[Value]:
        if not all_of_type(values, str):
            return super().encode_all(run, values)
        length = sum(map(len, values))
        run.meter.allocate(STRING_BYTES * len(values) + length)
        text = "".join(values)
        if text.isascii():
            return values
        run.meter.allocate(length)
        has_astral = len(text.encode("utf-16-le", "surrogatepass")) > 2 * length
        return list(map(to_units, values)) if has_astral else values


class Boolean(Scalar):
    kind = "boolean"

    def decode(self, run: Run, value: Value) -> bool:
        if type(value) is not bool:
            raise self.mismatch(value)
        return value

    encode = decode

    def encode_all(self, run: Run, values: list[Any]) -> list[Value]:
        return values if all_of_type(values, bool) else super().encode_all(run, values)


class Integer(Scalar):
    kind = "number"

    def decode(self, run: Run, value: Value) -> int:
        if type(value) is float and value.is_integer() and -_SAFE <= value <= _SAFE:
            return int(value)
        raise Mismatch(_WHOLE, value) if type(value) is float else self.mismatch(value)

    def encode(self, run: Run, value: Any) -> Value:
        if isinstance(value, int) and type(value) is not bool and abs(value) <= SAFE_INTEGER:
            return float(value)
        raise Mismatch(_WHOLE, value)

    def encode_all(self, run: Run, values: list[Any]) -> list[Value]:
        if all_of_type(values, int) and max(map(abs, values), default=0) <= SAFE_INTEGER:
            return list(map(float, values))
        return super().encode_all(run, values)


class Number(Scalar):
    kind = "number"

    def decode(self, run: Run, value: Value) -> float:
        if type(value) is not float:
            raise self.mismatch(value)
        return value

    def encode(self, run: Run, value: Any) -> Value:
        if isinstance(value, float):
            return float(value)
        if type(value) is int:  # Python's type checkers let an `int` stand for a `float`.
            return INTEGER.encode(run, value)
        raise self.mismatch(value)

    def encode_all(self, run: Run, values: list[Any]) -> list[Value]:
        return values if all_of_type(values, float) else super().encode_all(run, values)


class Null(Scalar):
    kind = "null"

    def decode(self, run: Run, value: Value) -> None:
        if value is not None:
            raise self.mismatch(value)

    encode = decode

    def encode_all(self, run: Run, values: list[Any]) -> list[Value]:
        return values if all_of_type(values, NoneType) else super().encode_all(run, values)


class Void(Scalar):
    """`-> None`"""

    kind = "void"

    def decode(self, run: Run, value: Value) -> None:
        raise self.mismatch(value)

    def encode(self, run: Run, value: Any) -> Value:
        if value is not None:
            raise self.mismatch(value)
        return UNDEFINED


class Binary(Codec):
    def spell(self, names: Names) -> str:
        return "Uint8Array"

    def decode(self, run: Run, value: Value) -> bytes:
        if not isinstance(value, Bytes):
            raise self.mismatch(value)
        run.meter.allocate(_BYTES_OVERHEAD + len(value.data))
        return bytes(value.data)

    def encode(self, run: Run, value: Any) -> Value:
        if not isinstance(value, (bytes, bytearray)):
            raise self.mismatch(value)
        run.meter.allocate(_BYTES_OVERHEAD + len(value))
        return Bytes(bytearray(value))


class Data(Scalar):
    """Anything JSON-shaped."""

    kind = "unknown"

    def decode(self, run: Run, value: Value) -> Any:
        return to_host(run, value)

    def encode(self, run: Run, value: Any) -> Value:
        try:
            return to_guest(run, value)
        except ValueError as error:
            raise Mismatch(f"plain data ({error})", value) from None


class Unknown(Data):
    """`Any` and `object`"""

    def encode_all(self, run: Run, values: list[Any]) -> list[Value]:
        codecs = list(map(_BY_TYPE.get, map(type, values), repeat(_DATA)))
        return encode_mixed(run, values, codecs)


class Choice(Codec):
    """A `Literal` or an `Enum`. `options` maps the data that a program writes to its member."""

    def __init__(self, options: list[tuple[Any, object]]) -> None:
        self.literals = [spelling.literal(data) for data, _ in options]
        self.members: dict[object, object] = {}
        """By `choice_key` of the program's value."""
        self.values: dict[object, Value] = {}
        """By `choice_key` of the member, and of its data, which pydantic may hold in its place."""
        for data, member in options:
            value = to_units(data) if type(data) is str else data
            value = float(value) if type(value) is int else value
            self.members[choice_key(value)] = member
            self.values[choice_key(member)] = self.values[choice_key(data)] = value
        self.is_plain = all(data is member for data, member in options)
        self._is_text = all(type(data) is str for data, _ in options)

    @property
    def is_union(self) -> bool:
        return len(self.literals) > 1

    def spell(self, names: Names) -> str:
        return spelling.union(self.literals)

    def decode(self, run: Run, value: Value) -> Any:
        return self._find(self.members, value)

    def encode(self, run: Run, value: Any) -> Value:
        return self._find(self.values, value)

    def encode_all(self, run: Run, values: list[Any]) -> list[Value]:
        if self._is_text:
            try:
                return list(map(self.values.__getitem__, values))
            except (KeyError, TypeError):
                pass
        return super().encode_all(run, values)

    def _find(self, table: Mapping[object, object], value: object) -> Any:
        try:
            return table[choice_key(value)]
        except (KeyError, TypeError):
            raise self.mismatch(value) from None


def choice_key(value: object) -> object:
    """Keeps `True` apart from `1`."""
    return (bool, value) if type(value) is bool else value


TEXT = Text()
BOOLEAN = Boolean()
INTEGER = Integer()
NUMBER = Number()
NULL = Null()
VOID = Void()
BINARY = Binary()
UNKNOWN = Unknown()

_DATA = Data()
_BY_TYPE: dict[type, Codec] = {str: TEXT, bool: BOOLEAN, int: INTEGER, float: NUMBER}
