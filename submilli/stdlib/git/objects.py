"""A repository's objects, loose and packed. Alternates are never read."""

import hashlib
import struct
import zlib
from collections.abc import Iterator
from contextlib import ExitStack
from functools import cached_property
from itertools import chain

from dulwich.object_format import SHA1
from dulwich.objects import RawObjectID
from dulwich.pack import load_pack_index_file

from submilli.stdlib.git.errors import Damaged, GitError
from submilli.stdlib.git.folder import Folder
from submilli.stdlib.git.formats import Content, Inflated, exactly
from submilli.stdlib.git.packs import DeltaCache, Pack
from submilli.vfs.reader import BLOCK_SIZE

PACKS = "objects/pack"
READ_ONLY = 0o444
_UNDO_BYTES = 400


class _IndexedPack:
    def __init__(self, folder: Folder, stem: str, cache: DeltaCache, cleanup: ExitStack) -> None:
        self._folder = folder
        self._stem = stem
        self._cache = cache
        self._cleanup = cleanup
        folder.budget.work(100)
        file = cleanup.enter_context(folder.open(f"{stem}.idx"))
        try:
            self._index = load_pack_index_file(stem, file, SHA1)
        except (AssertionError, KeyError, struct.error):
            raise Damaged(f"{folder.path}/{stem}.idx") from None
        cleanup.callback(self._index.close)

    def find(self, id: str) -> int | None:
        self._folder.budget.work(2)
        try:
            return self._index.object_offset(RawObjectID(bytes.fromhex(id)))
        except KeyError:
            return None
        except (AssertionError, TypeError, ValueError, struct.error):
            raise Damaged(f"{self._folder.path}/{self._stem}.idx") from None

    @cached_property
    def pack(self) -> Pack:
        reader = self._cleanup.enter_context(self._folder.reader(f"{self._stem}.pack"))
        return Pack(reader, self.find, self._cache, self._folder.budget)


class Objects:
    def __init__(self, folder: Folder, cleanup: ExitStack) -> None:
        """`folder` is the Git directory. `cleanup` closes the packs that get opened."""
        self.folder = folder
        self.budget = folder.budget
        self.cache = DeltaCache(folder.budget)
        self._cleanup = cleanup
        self._packs: list[_IndexedPack] | None = None

    def __contains__(self, id: str) -> bool:
        packed = any(pack.find(id) is not None for pack in self._open_packs())
        return packed or self.folder.stat(_loose_path(id)) is not None

    def content(self, id: str, kind: str | None = None) -> Content:
        content = self._packed(id) or self._loose(id)
        if kind not in (None, content.kind):
            raise GitError(f"{id} is a {content.kind}, not a {kind}")
        return content

    def read(self, id: str, kind: str) -> bytes:
        return self.content(id, kind).whole(self.budget)

    def _packed(self, id: str) -> Content | None:
        for indexed in self._open_packs():
            if (offset := indexed.find(id)) is not None:
                return indexed.pack.content(offset)
        return None

    def _loose(self, id: str) -> Content:
        with self.folder.locate(_loose_path(id)) as place:
            if not place.exists:
                raise GitError(f"the repository has no object {id}")
            reader = place.reader()
        chunks = iter(Inflated(reader, 0, self.budget))
        header, _, first = next(chunks, b"").partition(b"\0")
        kind, _, size = header[:30].partition(b" ")
        if not (kind.isalpha() and size.isdigit()):
            raise Damaged(reader.path)
        checked = exactly(int(size), chain([first], chunks), reader.path)
        return Content(kind.decode(), int(size), checked)

    def _open_packs(self) -> list[_IndexedPack]:
        if self._packs is None:
            names = {name for name, _ in self.folder.scan(PACKS)}
            stems = [name.removesuffix(".idx") for name in names if name.endswith(".idx")]
            self._packs = [
                _IndexedPack(self.folder, f"{PACKS}/{stem}", self.cache, self._cleanup)
                for stem in sorted(stems)
                if f"{stem}.pack" in names
            ]
        return self._packs

    def notice_new_packs(self) -> None:
        self._packs = None

    def add(self, content: Content) -> str:
        """Store content that is in memory, and give its ID."""
        id = content.identify(self.budget)
        self.store(id, content)
        return id

    def store(self, id: str, content: Content) -> None:
        if id in self:
            return
        self.budget.hold(_UNDO_BYTES)
        chunks = self._deflated(id, content)
        if content.size > BLOCK_SIZE:
            self.folder.write_stream(_loose_path(id), chunks, READ_ONLY)
        else:  # A stream is flushed to the disk, which is too slow for each small file.
            self.folder.changes.write(_loose_path(id), b"".join(chunks), READ_ONLY)

    def _deflated(self, id: str, content: Content) -> Iterator[bytes]:
        deflater, digest = zlib.compressobj(zlib.Z_BEST_SPEED), hashlib.sha1()
        for chunk in chain([content.header], content.chunks):
            for start in range(0, len(chunk), BLOCK_SIZE):
                piece = chunk[start : start + BLOCK_SIZE]
                self.budget.transfer(30 * len(piece))
                digest.update(piece)
                yield deflater.compress(piece)
        if digest.hexdigest() != id:
            raise GitError("a file changed while it was being read; try again")
        yield deflater.flush()


def _loose_path(id: str) -> str:
    return f"objects/{id[:2]}/{id[2:]}"
