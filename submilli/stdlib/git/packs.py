"""Reading objects out of a pack file. Every size is paid for before it is inflated."""

from collections import OrderedDict
from collections.abc import Callable
from typing import NamedTuple

from dulwich.errors import ApplyDeltaError
from dulwich.pack import OFS_DELTA, REF_DELTA, apply_delta

from submilli.stdlib.git.budget import Budget
from submilli.stdlib.git.errors import Damaged
from submilli.stdlib.git.formats import Content, Inflated, exactly
from submilli.vfs import Reader

_KINDS = {1: "commit", 2: "tree", 3: "blob", 4: "tag", OFS_DELTA: "delta", REF_DELTA: "delta"}
_LONGEST_HEADER = 32
_ZLIB_OVERHEAD = 64
_LONGEST_CHAIN = 10_000  # Git stops at 4,095, so a longer one is a loop.
_MAX_CACHE_BYTES = 16 << 20
_CACHE_ENTRY_BYTES = 300


class Record(NamedTuple):
    """An object as it is packed: whole, or as a delta against the `base` at an offset or ID."""

    offset: int
    kind: str
    size: int
    base: int | str | None
    stream: Inflated


class DeltaCache:
    """The objects that were rebuilt last, on which the next deltas most likely rest."""

    def __init__(self, budget: Budget) -> None:
        self._budget = budget
        self._room = min(budget.memory // 8, _MAX_CACHE_BYTES)
        self._objects: OrderedDict[object, tuple[str, bytes]] = OrderedDict()

    def get(self, key: object) -> tuple[str, bytes] | None:
        if key in self._objects:
            self._objects.move_to_end(key)
        return self._objects.get(key)

    def put(self, key: object, kind: str, data: bytes) -> None:
        """The latest object stays whatever its size, or a chain would be redone for each link."""
        size = len(data) + _CACHE_ENTRY_BYTES
        while self._objects and size > self._room:
            freed = len(self._objects.popitem(last=False)[1][1]) + _CACHE_ENTRY_BYTES
            self._room += freed
            self._budget.release(freed)
        self._budget.hold(size)
        self._room -= size
        self._objects[key] = kind, data


class Pack:
    def __init__(
        self, reader: Reader, find: Callable[[str], int | None], cache: DeltaCache, budget: Budget
    ) -> None:
        """`find` gives the offset of an ID."""
        self._reader = reader
        self._find = find
        self._cache = cache
        self._budget = budget

    def record(self, offset: int) -> Record:
        """https://git-scm.com/docs/gitformat-pack"""
        self._budget.work(6)
        header = self._reader.read(offset, _LONGEST_HEADER)
        base: int | str | None = None
        try:
            code, size, at = header[0] >> 4 & 7, header[0] & 15, 1
            if header[0] & 0x80:
                high, at = _little_number(header, at)
                size |= high << 4
            if code == OFS_DELTA:
                distance, at = offset_number(header, at)
                base = offset - distance
            elif code == REF_DELTA:
                base, at = header[at : at + 20].hex(), at + 20
            stream = Inflated(self._reader, offset + at, self._budget, size + _ZLIB_OVERHEAD)
            return Record(offset, _KINDS[code], size, base, stream)
        except LookupError:
            raise Damaged(self._reader.path) from None

    def stored(self, record: Record) -> Content:
        chunks = exactly(record.size, record.stream, self._reader.path)
        return Content(record.kind, record.size, chunks)

    def content(self, offset: int) -> Content:
        """An object that is packed whole is streamed, so it may be larger than memory."""
        record = self.record(offset)
        return self.stored(record) if record.base is None else Content.of(*self._rebuild(record))

    def _rebuild(self, record: Record) -> tuple[str, bytes]:
        deltas = []
        while not (found := self._cache.get((self, record.offset))) and record.base is not None:
            deltas.append(record)
            base = self._find(record.base) if isinstance(record.base, str) else record.base
            if base is None or base < 0 or len(deltas) > _LONGEST_CHAIN:
                raise Damaged(self._reader.path)
            record = self.record(base)
        kind, data = found or (record.kind, self.stored(record).whole(self._budget))
        if not found:
            self._cache.put((self, record.offset), kind, data)
        for record in reversed(deltas):
            data = self._apply(self.stored(record).whole(self._budget), data)
            self._cache.put((self, record.offset), kind, data)
        return kind, data

    def _apply(self, delta: bytes, base: bytes) -> bytes:
        try:
            sizes = delta[:20]
            size, _ = _little_number(sizes, _little_number(sizes, 0)[1])
            self._budget.allocate(len(delta) + 2 * size)
            self._budget.transfer(size + len(delta))
            return b"".join(apply_delta(base, delta))
        except (IndexError, ApplyDeltaError):
            raise Damaged(self._reader.path) from None


def _little_number(data: bytes | bytearray, at: int) -> tuple[int, int]:
    """A number in groups of seven bits, lowest first, and where it ends."""
    number = shift = 0
    while True:
        number |= (data[at] & 0x7F) << shift
        at, shift = at + 1, shift + 7
        if data[at - 1] < 0x80:
            return number, at


def offset_number(data: bytes | bytearray, at: int) -> tuple[int, int]:
    """A number in Git's "offset encoding", highest bits first, and where it ends."""
    number = data[at] & 0x7F
    while data[at] & 0x80:
        at += 1
        number = (number + 1) << 7 | data[at] & 0x7F
    return number, at + 1
