"""Objects with declared fields: a `TypedDict`, or an attrs, dataclass or pydantic class."""

from __future__ import annotations

from collections import deque
from collections.abc import Callable, Mapping, Sequence
from itertools import repeat
from operator import attrgetter, itemgetter, setitem
from typing import Any, Final

from attrs import define

from submilli.lang.utf16 import to_units
from submilli.lang.values import census
from submilli.lang.values.members import get_property
from submilli.lang.values.meter import KEY_BYTES, OBJECT_BYTES, STRING_BYTES
from submilli.lang.values.model import UNDEFINED, Value
from submilli.lang.values.run import Run
from submilli.packages.python import spelling
from submilli.packages.python.codecs.base import Codec, Mismatch, Names, all_of_type, exhaust
from submilli.packages.python.codecs.containers import is_object
from submilli.packages.python.codecs.crossing import Crossing, descend
from submilli.packages.python.codecs.scalars import TEXT

ABSENT: Final = object()
_CONSTRUCTOR_FUEL = 10


@define
class Field:
    name: str
    key: str
    """The name that a program uses, in UTF-16 units."""
    codec: Codec
    optional: bool
    doc: str = ""

    @classmethod
    def named(cls, name: str, codec: Codec, optional: bool, doc: str = "") -> Field:
        return cls(name, to_units(name), codec, optional, doc)


class Record(Codec):
    """A record that Python holds as a `dict`. Its `fields` are set once it can be referred to."""

    is_plain = True
    column: Callable[[str], Callable[[Any], Any]] = itemgetter

    def __init__(self, name: str, doc: str = "", hint: object = None) -> None:
        self.name = name
        self.doc = doc
        self.hint = hint
        self.fields: Sequence[Field] = ()

    @property
    def parts(self) -> Sequence[Codec]:
        return [field.codec for field in self.fields]

    def spell(self, names: Names) -> str:
        return names.get(self, self.name)

    def decode(self, run: Run, value: Value) -> Any:
        is_plain = type(value) is dict
        if not is_plain and not is_object(value):
            raise self.mismatch(value)
        run.meter.spend(2 + 2 * len(self.fields))
        run.meter.new_object(len(self.fields))
        data = {}
        for field in self.fields:
            key = field.key
            item = value.get(key, UNDEFINED) if is_plain else get_property(run, value, key)
            if item is not UNDEFINED or not field.optional:
                try:
                    data[field.name] = field.codec.decode(run, item)
                except Mismatch as mismatch:
                    raise mismatch.within(key) from None
        return data

    def reader(self, value: Any) -> Callable[[str, object], Any] | None:
        """`(name, default)` gives a field of the Python value, if it is of this record's kind."""
        return value.get if type(value) is dict or isinstance(value, Mapping) else None

    def encode(self, run: Run, value: Any) -> Value:
        read = self.reader(value)
        if read is None:
            raise self.mismatch(value)
        encoded = {}
        size = OBJECT_BYTES
        for field in self.fields:
            item = read(field.name, ABSENT)
            if field.codec is TEXT and type(item) is str and item.isascii():
                size += STRING_BYTES + len(item)  # It is shared, not copied.
                encoded[field.key] = item
            elif item is not ABSENT or not field.optional:
                try:
                    encoded[field.key] = field.codec.encode(run, item)
                except Mismatch as mismatch:
                    raise mismatch.within(field.name) from None
        run.meter.allocate(size + KEY_BYTES * len(encoded))
        run.meter.spend(len(encoded))
        return encoded

    def is_uniform(self, values: list[Any]) -> bool:
        return all_of_type(values, dict)

    def encode_all(self, run: Run, values: list[Any]) -> list[Value]:
        """A field at a time, so that no Python code runs for each value."""
        columns = self._columns(run, values) if self.is_uniform(values) else None
        if columns is None:
            return super().encode_all(run, values)
        run.meter.allocate((OBJECT_BYTES + KEY_BYTES * len(self.fields)) * len(values))
        blank = dict.fromkeys(field.key for field in self.fields)
        rows = list(map(dict.copy, repeat(blank, len(values))))
        for field in self.fields:
            try:
                column = field.codec.encode_all(run, columns.popleft())
            except Mismatch as mismatch:
                raise mismatch.within(field.name) from None
            exhaust(map(setitem, rows, repeat(field.key), column))
        return rows

    def _columns(self, run: Run, values: list[Any]) -> deque[list[Any]] | None:
        """`None` if some value lacks a field."""
        run.meter.spend(len(self.fields) * len(values))
        try:
            return deque(list(map(self.column(field.name), values)) for field in self.fields)
        except (KeyError, AttributeError):
            return None


class InstanceOf(Record):
    """A record that Python holds as an instance of `cls`, which `construct` makes from a dict."""

    is_plain = False
    column = attrgetter

    def __init__(
        self,
        name: str,
        doc: str,
        hint: object,
        cls: type,
        construct: Callable[[dict[str, Any]], object],
    ) -> None:
        super().__init__(name, doc, hint)
        self.cls = cls
        self.construct = construct

    def decode(self, run: Run, value: Value) -> Any:
        data = super().decode(run, value)
        run.meter.spend(_CONSTRUCTOR_FUEL)
        instance = self.construct(data)
        run.cache(Crossing).hold(run, _size_within(run, data))
        return instance

    def reader(self, value: Any) -> Callable[[str, object], Any] | None:
        if not isinstance(value, self.cls):
            return None
        return lambda name, default: getattr(value, name, default)

    def is_uniform(self, values: list[Any]) -> bool:
        return all_of_type(values, self.cls)


def _size_within(run: Run, data: dict[str, Any]) -> int:
    size, visited = census.count([data], run.meter.memory_limit)
    run.meter.spend(visited)
    return size


class Options(Record):
    """The keyword-only parameters of a function."""

    def spell(self, names: Names) -> str:
        members = (spelling.member(f.key, f.codec.spell(names), f.optional) for f in self.fields)
        return f"{{ {'; '.join(members)} }}"


class Recursive(Codec):
    """A record met again inside itself. Only here can a value be deeper than its hint."""

    def __init__(self, record: Record) -> None:
        self.record = record

    @property
    def parts(self) -> Sequence[Codec]:
        return (self.record,)

    def spell(self, names: Names) -> str:
        return self.record.spell(names)

    def decode(self, run: Run, value: Value) -> Any:
        return descend(run, self.record.decode, value)

    def encode(self, run: Run, value: Any) -> Value:
        return descend(run, self.record.encode, value)
