"""Takes in a pack from a remote that is not trusted.

Each object is named by its own hash, and all that it refers to must be present. So whatever the
repository has, it has in full.
"""

import hashlib
import io
import os
import struct
import zlib
from collections import defaultdict
from collections.abc import Iterable, Set

from dulwich.pack import write_pack_index_v2

from submilli.stdlib.git.errors import Damaged, GitError
from submilli.stdlib.git.formats import Commit, Content, links_of
from submilli.stdlib.git.objects import PACKS, READ_ONLY, Objects
from submilli.stdlib.git.packs import Pack
from submilli.vfs import Reader
from submilli.vfs.reader import BLOCK_SIZE

_HEADER = struct.Struct(">4sLL")
_CHECKSUM_BYTES = 20
_BYTES_PER_OBJECT = 450
_BYTES_PER_LINK = 150
_FEWEST_KEPT_PACKED = 100
"""As in Git, a smaller pack is unpacked, so that frequent fetches do not pile up packs."""


def receive_pack(objects: Objects, chunks: Iterable[bytes], shallow: Set[str]) -> set[str]:
    """Gives the commits that lack a parent, which only those in `shallow` may."""
    folder = objects.folder
    draft = f"{PACKS}/tmp_pack_{os.urandom(6).hex()}"
    folder.write_stream(draft, chunks, READ_ONLY)
    with folder.reader(draft) as reader:
        try:
            incoming = _Incoming(objects, reader, shallow)
            with folder.budget.holding(incoming.count * _BYTES_PER_OBJECT):
                incoming.verify()
                incoming.keep(draft)
        except Damaged:
            raise Damaged("what the remote sent") from None
    return {
        id for id, parents in incoming.excused.items() if any(p not in objects for p in parents)
    }


class _Incoming:
    def __init__(self, objects: Objects, reader: Reader, shallow: Set[str]) -> None:
        self._objects = objects
        self._budget = objects.budget
        self._reader = reader
        self._shallow = shallow
        self._offsets: dict[str, int] = {}
        self._crcs: dict[int, int] = {}
        self._deltas_on: dict[int | str, list[int]] = defaultdict(list)
        self.excused: dict[str, list[str]] = {}
        self._awaited: set[str] = set()
        self._pack = Pack(reader, self._offsets.get, objects.cache, self._budget)
        header = reader.read(0, _HEADER.size)
        self._digest = hashlib.sha1(header)
        signature, version, self.count = _HEADER.unpack(header.ljust(_HEADER.size))
        if (signature, version) != (b"PACK", 2) or self.count > reader.size:
            raise Damaged(reader.path)

    def verify(self) -> None:
        end = self._read_records()
        if self._reader.read(end, _CHECKSUM_BYTES + 1) != self._digest.digest():
            raise Damaged(self._reader.path)
        self._resolve_deltas()
        for id in self._awaited:
            if id not in self._objects:
                raise GitError(f"the remote did not send the object {id}, which its history needs")
        self._budget.release(len(self._awaited) * _BYTES_PER_LINK)

    def _read_records(self) -> int:
        offset = _HEADER.size
        for _ in range(self.count):
            record = self._pack.record(offset)
            content = self._pack.stored(record)
            if record.base is None:
                self._note(offset, content)
            else:
                self._deltas_on[record.base].append(offset)
                for _ in content.chunks:  # Only inflating it tells where it ends.
                    pass
            self._crcs[offset] = self._checksum(offset, record.stream.end)
            offset = record.stream.end
        return offset

    def _checksum(self, start: int, end: int) -> int:
        crc = 0
        for offset in range(start, end, BLOCK_SIZE):
            block = self._reader.read(offset, min(BLOCK_SIZE, end - offset))
            self._digest.update(block)
            crc = zlib.crc32(block, crc)
        return crc

    def _resolve_deltas(self) -> None:
        """Depth first, so that each base is still in the cache."""
        for id, offset in list(self._offsets.items()):
            pending = self._take_deltas_on(id, offset)
            while pending:
                offset = pending.pop()
                id = self._note(offset, self._pack.content(offset))
                pending += self._take_deltas_on(id, offset)
        if len(self._offsets) != self.count:
            raise Damaged(self._reader.path)

    def _take_deltas_on(self, id: str, offset: int) -> list[int]:
        return self._deltas_on.pop(id, []) + self._deltas_on.pop(offset, [])

    def _note(self, offset: int, content: Content) -> str:
        awaited_before = len(self._awaited)
        if content.kind == "blob":
            id = content.identify(self._budget)
        else:
            data = content.whole(self._budget)
            id = Content.of(content.kind, data).identify(self._budget)
            if id in self._shallow:
                commit = Commit(id, data)
                links, self.excused[id] = [commit.tree], commit.parents
            else:
                links = links_of(id, content.kind, data, self._budget)
            self._awaited |= set(links).difference(self._offsets)
        self._offsets[id] = offset
        self._awaited.discard(id)
        self._budget.hold((len(self._awaited) - awaited_before) * _BYTES_PER_LINK)
        return id

    def keep(self, draft: str) -> None:
        changes = self._objects.folder.changes
        if self.count < _FEWEST_KEPT_PACKED:
            for id, offset in self._offsets.items():
                self._objects.store(id, self._pack.content(offset))
            changes.remove(draft)
            return
        self._budget.work(3 * self.count)
        entries = [(bytes.fromhex(id), at, self._crcs[at]) for id, at in self._offsets.items()]
        entries.sort()
        stem = f"{PACKS}/pack-{self._digest.hexdigest()}"
        changes.rename(draft, f"{stem}.pack")
        index = io.BytesIO()
        write_pack_index_v2(index, entries, self._digest.digest())
        changes.write(f"{stem}.idx", index.getvalue(), READ_ONLY)
        self._objects.notice_new_packs()
