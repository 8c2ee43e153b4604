"""The index: what is staged, and how each file looked on the disk when it was.

https://git-scm.com/docs/gitformat-index. dulwich's reader would misread the long prefixes of
version 4, take a split index for the whole, and be most of the time that `status` takes.
"""

import hashlib
import struct
from typing import NamedTuple

from submilli.stdlib.git.errors import Damaged, GitError, Unsupported
from submilli.stdlib.git.folder import Folder
from submilli.stdlib.git.names import quoted, to_bytes, to_text
from submilli.stdlib.git.packs import offset_number
from submilli.stdlib.git.trees import BYTES_PER_FILE, Files, Version, file_mode
from submilli.vfs.disk import Status

_HEADER = struct.Struct(">4sLL")
_ENTRY = struct.Struct(">24sL12s20sH")
_STAMP = struct.Struct(">9L")
_TIMES_END = 16
_WORD = 0xFFFFFFFF
_CHECKSUM_BYTES = 20

# An entry's flags, with its extended flags above them.
_NAME_LENGTH, _STAGE, _OUR_STAGE, _EXTENDED = 0xFFF, 0x3000, 0x2000, 0x4000
_ASSUMED_UNCHANGED = 0x8000 | 0x4000 << 16  # `--assume-unchanged` or `--skip-worktree`
_INTENT_TO_ADD = 0x2000 << 16


class Entry(NamedTuple):
    version: Version
    stamp: bytes
    """The file's times, identity and size. While they stay the same, so does its content."""
    flags: int = 0

    @property
    def size(self) -> int:
        return int.from_bytes(self.stamp[-4:])

    @property
    def is_assumed_unchanged(self) -> bool:
        return bool(self.flags & _ASSUMED_UNCHANGED)

    @property
    def is_only_intended(self) -> bool:
        """`git add -N` has announced the file, and none of it is staged."""
        return bool(self.flags & _INTENT_TO_ADD)

    @property
    def is_unverified(self) -> bool:
        return not any(self.stamp[:_TIMES_END])


def stamp_of(status: Status) -> bytes:
    changed, modified = divmod(status.st_ctime_ns, 10**9), divmod(status.st_mtime_ns, 10**9)
    fields = (status.st_dev, status.st_ino, status.st_uid, status.st_gid, status.st_size)
    return _STAMP.pack(*[field & _WORD for field in (*changed, *modified, *fields)])


class Index:
    def __init__(self, folder: Folder) -> None:
        self._folder = folder
        self.entries: dict[str, Entry] = {}
        self.conflicts: set[str] = set()
        """A conflicted path's entry is our side of it."""
        if status := folder.stat("index"):
            try:
                self._parse(folder.read_bytes("index"), _modified(stamp_of(status)))
            except (struct.error, ValueError, IndexError):
                raise Damaged(f"{folder.path}/index") from None

    def _parse(self, data: bytes, written: bytes) -> None:
        signature, version, count = _HEADER.unpack_from(data)
        end = len(data) - _CHECKSUM_BYTES
        checksums = (hashlib.sha1(memoryview(data)[:end]).digest(), bytes(_CHECKSUM_BYTES))
        if signature != b"DIRC" or version not in (2, 3, 4) or data[end:] not in checksums:
            raise ValueError
        if count * _ENTRY.size > end:
            raise ValueError
        budget = self._folder.budget
        budget.work(2 * count)
        budget.hold(count * BYTES_PER_FILE + len(data))
        rows = []
        at, name = _HEADER.size, b""
        for _ in range(count):
            start = at
            before_mode, mode, after_mode, id, flags = _ENTRY.unpack_from(data, at)
            at += _ENTRY.size
            if flags & _EXTENDED:
                flags |= int.from_bytes(data[at : at + 2]) << 16
                at += 2
            prefix = b""
            if version == 4:
                dropped, length = offset_number(data[at : at + 4], 0)
                prefix, at = name[: len(name) - dropped], at + length
                budget.hold(len(prefix))
            name_end = data.index(0, at)
            name = prefix + data[at:name_end]
            at = name_end + 1 if version == 4 else name_end + 8 - (name_end - start) % 8
            rows.append((to_text(name), mode, id.hex(), before_mode + after_mode, flags))
        _refuse_required_extensions(data, at, end)
        for row in rows:
            self._enter(*row, written)

    def _enter(self, path: str, mode: int, id: str, stamp: bytes, flags: int, now: bytes) -> None:
        if flags & _STAGE:
            self.conflicts.add(path)
            if path in self.entries and flags & _STAGE != _OUR_STAGE:
                return
        if _modified(stamp) >= now:
            # It may have changed again within the same tick of the clock.
            stamp = bytes(_TIMES_END) + stamp[_TIMES_END:]
        kept = flags & (_ASSUMED_UNCHANGED | _INTENT_TO_ADD)
        self.entries[path] = Entry(Version(file_mode(path, mode), id), stamp, kept)

    def files(self) -> Files:
        """What a commit would hold."""
        entries = self.entries.items()
        return {path: entry.version for path, entry in entries if not entry.is_only_intended}

    def require_no_conflicts(self) -> None:
        if self.conflicts:
            raise GitError(f"{quoted(min(self.conflicts))} has a conflict; fix it and `add` it")

    def save(self) -> None:
        """Optional extensions are caches that would now be stale, so they are dropped."""
        self.require_no_conflicts()
        self._folder.budget.work(2 * len(self.entries))
        self._folder.budget.allocate(sum(BYTES_PER_FILE + 3 * len(path) for path in self.entries))
        named = sorted((to_bytes(path), entry) for path, entry in self.entries.items())
        version = 3 if any(entry.flags >> 16 for entry in self.entries.values()) else 2
        rows = [_row(name, entry) for name, entry in named]
        data = b"".join([_HEADER.pack(b"DIRC", version, len(rows)), *rows])
        self._folder.changes.write("index", data + hashlib.sha1(data).digest())


def _modified(stamp: bytes) -> bytes:
    """The time of the last change, as bytes that compare as times do."""
    return stamp[8:_TIMES_END]


def _refuse_required_extensions(data: bytes, at: int, end: int) -> None:
    while at < end:
        if not data[at : at + 1].isupper():
            raise Unsupported("a split or sparse index")
        at += 8 + int.from_bytes(data[at + 4 : at + 8])


def _row(name: bytes, entry: Entry) -> bytes:
    (mode, id), stamp, flags = entry
    extended = (flags >> 16).to_bytes(2) if flags >> 16 else b""
    flags = flags & 0xFFFF | min(len(name), _NAME_LENGTH) | (_EXTENDED if extended else 0)
    row = _ENTRY.pack(stamp[:24], mode, stamp[24:], bytes.fromhex(id), flags) + extended + name
    return row + bytes(8 - len(row) % 8)
