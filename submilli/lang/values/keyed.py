"""The storage of `Map` and `Set`: a `dict` with JavaScript's equality and live iteration."""

from __future__ import annotations

from collections import OrderedDict
from collections.abc import Hashable, Iterator
from itertools import islice
from operator import length_hint
from typing import TYPE_CHECKING

from submilli.lang.values.classes import NativeType
from submilli.lang.values.model import UNDEFINED, BigInt, Counted, HostObject, Value

if TYPE_CHECKING:
    from submilli.lang.values.run import Run

ENTRY_BYTES = 112
SHORT_KEY = 256
"""A string key up to this long is hashed and compared for free."""


def slot_of(run: Run, key: Value) -> Hashable:
    """The `dict` key for a guest key. A tuple stands in where Python's equality would be wrong."""
    if type(key) is str:
        if len(key) > SHORT_KEY:
            run.meter.scan(len(key))
        return key
    if type(key) is float:
        return key + 0.0 if key == key else ("NaN",)  # The sum turns -0 into 0.
    if type(key) is bool or isinstance(key, (list, dict)):
        return (id(key),)
    if type(key) is BigInt:
        run.meter.scan(key.value.bit_length())
    return key  # type: ignore[no-any-return]


def is_sparse(table: dict[Value, Value]) -> bool:
    """Whether it is larger than growing alone can have made it."""
    return table.__sizeof__() > 512 + 160 * len(table)


def close_gaps(run: Run, table: dict[Value, Value]) -> None:
    """A `dict` keeps the room of its deleted keys, and steps over each when it is walked."""
    run.meter.spend(len(table) >> 1)
    kept = table.copy()
    table.clear()
    table.update(kept.items())


class _Cursor(Counted):
    """An iteration in progress. It follows the dict itself until the dict gains or loses a key."""

    __slots__ = ("live", "rest")

    def __init__(self) -> None:
        self.live: Iterator[Hashable] | None = None
        """`None` while every key is yet to be visited."""
        self.rest: OrderedDict[Hashable, None] | None = None


class Keyed(HostObject):
    """`entries` may be read, and a value in it replaced. Its keys change only through methods."""

    __slots__ = ("cursors", "entries", "gaps", "originals")

    def __init__(self) -> None:
        self.entries: dict[Value, Value] = {}
        self.originals: dict[Hashable, Value] | None = None
        """The guest key behind each tuple."""
        self.cursors: set[_Cursor] | None = None
        """`None` until it is first iterated."""
        self.gaps = 0

    def footprint(self) -> int:
        # A key can be a boxed number too, and the table is there twice while it grows.
        return 96 + 48 * len(self.entries)

    def get(self, run: Run, key: Value) -> Value:
        return self.entries.get(slot_of(run, key), UNDEFINED)

    def has(self, run: Run, key: Value) -> bool:
        return slot_of(run, key) in self.entries

    def put(self, run: Run, key: Value, value: Value = None) -> None:
        slot = slot_of(run, key)
        if slot not in self.entries:
            run.meter.allocate(ENTRY_BYTES)
            if type(slot) is tuple:
                run.meter.allocate(2 * ENTRY_BYTES)
                self.originals = self.originals or {}
                self.originals[slot] = key
            if self.cursors:
                for rest in self._detach_cursors(run):
                    rest[slot] = None
        self.entries[slot] = value

    def delete(self, run: Run, key: Value) -> bool:
        slot = slot_of(run, key)
        if slot not in self.entries:
            return False
        if self.cursors:
            for rest in self._detach_cursors(run, slot):
                rest.pop(slot, None)
        del self.entries[slot]
        if self.originals:
            self.originals.pop(slot, None)
        self.gaps += 1
        # A cache asks for its first key all day, and so cannot wait until the table is sparse.
        is_slow = self.cursors is not None and self.gaps**2 >> 10 > len(self.entries)
        if is_slow or is_sparse(self.entries):
            close_gaps(run, self.entries)
            self.gaps = 0
        return True

    def clear(self, run: Run) -> None:
        for rest in self._detach_cursors(run):
            rest.clear()
        self.entries.clear()
        self.originals = None

    def key_list(self, run: Run) -> list[Value]:
        """The keys as they are now, as a new array."""
        run.meter.new_array(len(self.entries))
        if not self.originals:
            return list(self.entries)
        run.meter.spend(len(self.entries))
        return [self._key(slot) for slot in self.entries]

    def keys(self) -> Iterator[Value]:
        for slot in self._slots():
            yield self._key(slot) if type(slot) is tuple else slot

    def values(self) -> Iterator[Value]:
        return map(self.entries.__getitem__, self._slots())

    def pairs(self, run: Run) -> Iterator[list[Value]]:
        for slot in self._slots():
            run.meter.new_array(2)
            yield [self._key(slot) if type(slot) is tuple else slot, self.entries[slot]]

    def _key(self, slot: Hashable) -> Value:
        return self.originals.get(slot, slot) if self.originals else slot

    def _slots(self) -> Iterator[Hashable]:
        cursor = _Cursor()
        cursors = self.cursors = self.cursors or set()
        cursors.add(cursor)
        try:
            while cursor.live is None:
                cursor.live = iter(self.entries)
                yield from islice(cursor.live, 1)
            yield from cursor.live
            while cursor.rest:
                yield cursor.rest.popitem(last=False)[0]
        finally:
            cursors.remove(cursor)

    def _detach_cursors(
        self, run: Run, deleted: Hashable = ()
    ) -> list[OrderedDict[Hashable, None]]:
        """What each iteration has yet to visit, to be changed along with `entries`.

        One that has seen only the `deleted` key, as in a cache, just starts again.
        """
        rests, others = [], len(self.entries) - 1
        for cursor in tuple(self.cursors or ()):
            run.meter.spend(1)
            has_seen_one = cursor.rest is None and length_hint(cursor.live) == others
            if has_seen_one and next(iter(self.entries)) == deleted:
                cursor.live = None
            if cursor.live is None:
                continue
            run.meter.allocate(ENTRY_BYTES * (len(self.entries) if cursor.rest is None else 1))
            if cursor.rest is None:
                cursor.rest = OrderedDict.fromkeys(cursor.live)
            rests.append(cursor.rest)
        return rests


class Map(Keyed):
    __slots__ = ()

    @classmethod
    def from_strings(cls, run: Run, entries: dict[str, Value]) -> Map:
        """A map that takes over `entries`."""
        run.meter.allocate(256 + ENTRY_BYTES * len(entries))
        made = cls()
        made.entries = entries
        return made


class Set(Keyed):
    __slots__ = ()


MAP = NativeType("Map", Map)
SET = NativeType("Set", Set)
