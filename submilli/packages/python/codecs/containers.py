"""Lists, tuples, string-keyed dicts and sets."""

from __future__ import annotations

from bisect import bisect_right
from collections import abc
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import accumulate, chain, islice, repeat
from operator import itemgetter
from typing import Any

from submilli.lang.values import keyed
from submilli.lang.values.classes import base_of
from submilli.lang.values.meter import ARRAY_BYTES, ITEM_BYTES, KEY_BYTES, OBJECT_BYTES
from submilli.lang.values.model import UNDEFINED, Value
from submilli.lang.values.properties import plain_fields
from submilli.lang.values.run import Run
from submilli.packages.python import spelling
from submilli.packages.python.codecs.base import Codec, Mismatch, Names, all_of_type
from submilli.packages.python.codecs.scalars import TEXT

_COLUMN = 8
"""From this many items up, `encode_all` repays what it costs to start."""

Collect = Callable[[Iterable[Any]], Any]


class Container(Codec):
    """Holds any number of `item`s. `collect` makes the Python value that the hint names."""

    def __init__(self, item: Codec, collect: Collect = list) -> None:
        self.item = item
        self.collect = collect

    @property
    def parts(self) -> Sequence[Codec]:
        return (self.item,)

    def decode_items(self, run: Run, values: list[Value]) -> list[Any]:
        run.meter.spend(2 + 2 * len(values))
        run.meter.new_array(len(values))
        items, decode = values.copy(), self.item.decode  # A getter could change the original.
        for index, item in enumerate(items):
            try:
                items[index] = decode(run, item)
            except Mismatch as mismatch:
                raise mismatch.within(index) from None
        return items

    def encode_items(self, run: Run, values: abc.Collection[Any]) -> list[Value]:
        run.meter.spend(2 + len(values))
        run.meter.new_array(len(values))
        try:
            if len(values) < _COLUMN:
                return Codec.encode_all(self.item, run, list(values))
            return self.item.encode_all(run, list(values))
        except Mismatch as mismatch:
            raise mismatch.within(mismatch.row) from None

    def encode_joined(
        self, run: Run, groups: Iterable[Iterable[Any]], sizes: list[int]
    ) -> Iterator[Value]:
        """The items of many containers as one column. A mismatch gets the item's own index."""
        run.meter.spend(len(sizes) + sum(sizes))
        try:
            return iter(self.item.encode_all(run, list(chain.from_iterable(groups))))
        except Mismatch as mismatch:
            starts = [0, *accumulate(sizes)]
            row = bisect_right(starts, mismatch.row) - 1
            index, mismatch.row = mismatch.row - starts[row], row
            raise mismatch.within(index) from None


class ListOf(Container):
    kind = "array"
    is_plain = True

    def spell(self, names: Names) -> str:
        return spelling.array_of(self.item.spell(names), self.item.is_union)

    def decode(self, run: Run, value: Value) -> Any:
        if not isinstance(value, list):
            raise self.mismatch(value)
        return self.collect(self.decode_items(run, value))

    def encode(self, run: Run, value: Any) -> Value:
        if type(value) is not list and not _is_sequence(value):
            raise self.mismatch(value)
        return self.encode_items(run, value)

    def encode_all(self, run: Run, values: list[Any]) -> list[Value]:
        if not all_of_type(values, list):
            return super().encode_all(run, values)
        sizes = list(map(len, values))
        run.meter.allocate(ARRAY_BYTES * len(sizes) + ITEM_BYTES * sum(sizes))
        items = self.encode_joined(run, values, sizes)
        return list(map(list, map(islice, repeat(items), sizes)))


class SetOf(Container):
    kind = "array"

    def spell(self, names: Names) -> str:
        return f"Set<{self.item.spell(names)}>"

    def decode(self, run: Run, value: Value) -> Any:
        members = base_of(value)
        if type(members) is not keyed.Set:
            raise self.mismatch(value)
        return self.collect(self.decode_items(run, members.key_list(run)))

    def encode(self, run: Run, value: Any) -> Value:
        if not isinstance(value, abc.Set):
            raise self.mismatch(value)
        items = self.encode_items(run, value)
        if all_of_type(items, str) or all_of_type(items, float):
            items.sort()  # Python's order changes from one process to the next.
        run.meter.spend(4 * len(items))
        run.meter.new_object(1)
        members = keyed.Set()
        for item in items:
            members.put(run, item)
        return members


class DictOf(Container):
    is_plain = True

    def spell(self, names: Names) -> str:
        return f"Record<string, {self.item.spell(names)}>"

    def decode(self, run: Run, value: Value) -> Any:
        if not is_object(value):
            raise self.mismatch(value)
        run.meter.spend(2 + 3 * len(value))
        run.meter.new_object(len(value))
        entries = {}
        for key, item in list(plain_fields(run, value).items()):
            if item is not UNDEFINED:
                try:
                    entries[TEXT.decode(run, key)] = self.item.decode(run, item)
                except Mismatch as mismatch:
                    raise mismatch.within(key) from None
        return entries

    def encode(self, run: Run, value: Any) -> Value:
        if type(value) is not dict and not isinstance(value, abc.Mapping):
            raise self.mismatch(value)
        run.meter.new_object(len(value))
        try:
            keys = TEXT.encode_all(run, list(value))
        except Mismatch as mismatch:
            raise Mismatch("keys that are strings", mismatch.found) from None
        try:
            return dict(zip(keys, self.encode_items(run, value.values()), strict=True))
        except Mismatch as mismatch:
            mismatch.steps[-1] = keys[mismatch.row]
            raise

    def encode_all(self, run: Run, values: list[Any]) -> list[Value]:
        if not all_of_type(values, dict):
            return super().encode_all(run, values)
        sizes = list(map(len, values))
        run.meter.allocate(OBJECT_BYTES * len(sizes) + KEY_BYTES * sum(sizes))
        keys = list(chain.from_iterable(values))
        if not all_of_type(keys, str):
            return super().encode_all(run, values)
        keys = TEXT.encode_all(run, keys)
        try:
            entries = zip(
                keys, self.encode_joined(run, map(dict.values, values), sizes), strict=True
            )
        except Mismatch as mismatch:
            mismatch.steps[-1] = list(values[mismatch.row])[int(mismatch.steps[-1])]
            raise
        return list(map(dict, map(islice, repeat(entries), sizes)))


class TupleOf(Codec):
    kind = "array"
    is_plain = True

    def __init__(self, items: Sequence[Codec]) -> None:
        self.items = items

    @property
    def parts(self) -> Sequence[Codec]:
        return self.items

    def spell(self, names: Names) -> str:
        return f"[{', '.join(item.spell(names) for item in self.items)}]"

    def decode(self, run: Run, value: Value) -> Any:
        if not isinstance(value, list):
            raise self.mismatch(value)
        return tuple(self._convert(run, value, [item.decode for item in self.items]))

    def encode(self, run: Run, value: Any) -> Value:
        if not _is_sequence(value):
            raise self.mismatch(value)
        return self._convert(run, value, [item.encode for item in self.items])

    def encode_all(self, run: Run, values: list[Any]) -> list[Value]:
        width = len(self.items)
        if not (width and all_of_type(values, tuple) and set(map(len, values)) == {width}):
            return super().encode_all(run, values)
        run.meter.spend(width * len(values))
        run.meter.allocate((ARRAY_BYTES + ITEM_BYTES * width) * len(values))
        columns = []
        for index, item in enumerate(self.items):
            try:
                columns.append(item.encode_all(run, list(map(itemgetter(index), values))))
            except Mismatch as mismatch:
                raise mismatch.within(index) from None
        return list(map(list, zip(*columns, strict=True)))

    def _convert(
        self, run: Run, values: Sequence[Any], converters: list[Callable[[Run, Any], Any]]
    ) -> list[Any]:
        if len(values) != len(converters):
            raise self.mismatch(values)
        run.meter.spend(4 + 2 * len(values))
        run.meter.new_array(len(values))
        items = list(values)
        for index, convert in enumerate(converters):
            try:
                items[index] = convert(run, items[index])
            except Mismatch as mismatch:
                raise mismatch.within(index) from None
        return items


def is_object(value: Value) -> bool:
    """A program's object, unless it is a `Map` or the like in disguise."""
    return type(value) is dict or (isinstance(value, dict) and base_of(value) is value)


def _is_sequence(value: object) -> bool:
    return isinstance(value, Sequence) and not isinstance(value, (str, bytes, bytearray))
