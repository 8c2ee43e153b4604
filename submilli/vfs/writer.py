"""Atomic writes: bytes go to a scratch file beside the target, which a rename then replaces."""

import os
from collections.abc import Callable
from contextlib import ExitStack, suppress
from typing import Self

from submilli.vfs import disk, paths
from submilli.vfs.costs import CHUNK_SIZE
from submilli.vfs.errors import FileError, reporting
from submilli.vfs.place import Place, refuse_hard_links, wrong_kind
from submilli.vfs.store import Reservation

# Moves an entry of an open directory out of the way, so that it can be put back.
SetAside = Callable[[int, str], None]


class Writer:
    """The new content of a file. Nothing shows before `commit`; `discard` leaves no trace.

    Pending bytes count against the size limit. When `size` announces them all, the file they
    replace is counted as gone. The new file takes `mode`, or else the old file's.
    """

    def __init__(
        self,
        place: Place,
        *,
        size: int | None = None,
        overwrite: bool = True,
        mode: int | None = None,
        reservation: Reservation | None = None,
        set_aside: SetAside | None = None,
    ) -> None:
        self.size = 0
        self._place = place
        self._overwrite = overwrite
        self._set_aside = set_aside
        self._streaming = size is None
        self._credit = 0 if size is None else disk.size_of(place.status)
        self._claimed = 0
        self._scratch = paths.scratch_name()
        self._require_replaceable(place.kind)
        place.require_changeable()
        place.costs.work(30)
        with reporting(place.path), ExitStack() as cleanup:
            if reservation is None:
                reservation = Reservation(place.mount.store, place.costs)
                cleanup.callback(reservation.release)
            self._reservation = reservation
            cleanup.callback(self._unclaim)
            self._directory = os.dup(place.parent())
            cleanup.callback(os.close, self._directory)
            self._claim(size or 0)
            self._file = self._create(mode, cleanup)
            self._cleanup = cleanup.pop_all()

    def _create(self, mode: int | None, cleanup: ExitStack) -> int:
        old = self._place.status if self._place.kind == "file" else None
        # The umask applies to a new file. A replacement is private until it has the old mode.
        initial = 0o600 if old and mode is None else 0o666 if mode is None else mode
        flags = os.O_WRONLY | os.O_CREAT | os.O_EXCL
        with self._place.mount.store.lock:
            file = os.open(self._scratch, flags, initial, dir_fd=self._directory)
        cleanup.callback(self._delete_scratch)
        cleanup.callback(os.close, file)
        if old and mode is None:
            with suppress(OSError):  # Few processes may give a file away.
                os.fchown(file, old.st_uid, old.st_gid)
            os.fchmod(file, old.st_mode & 0o777)
        return file

    def _require_replaceable(self, kind: str | None) -> None:
        path = self._place.path
        if kind in ("directory", "other"):
            raise wrong_kind(path, kind, "file")
        if kind and not self._overwrite:
            raise FileError(f"{path} already exists")

    def _claim(self, size: int) -> None:
        more = size - self._credit - self._claimed
        if more > 0:
            self._reservation.claim(more, self._place.path)
            self._claimed += more

    def _unclaim(self) -> None:
        self._reservation.unclaim(self._claimed)
        self._claimed = 0

    def _delete_scratch(self) -> None:
        with suppress(OSError):
            os.unlink(self._scratch, dir_fd=self._directory)

    def make_room(self, size: int) -> None:
        """Count `size` bytes beyond those written against the size limit."""
        self._claim(self.size + size)

    def write(self, data: disk.Buffer) -> None:
        self.make_room(len(data))
        view = memoryview(data)
        with reporting(self._place.path):
            for start in range(0, len(view), CHUNK_SIZE):
                chunk = view[start : start + CHUNK_SIZE]
                self._place.costs.transfer(len(chunk))
                disk.write_all(self._file, chunk)
        self.size += len(data)

    def commit(self) -> None:
        place, directory = self._place, self._directory
        with self._cleanup, reporting(place.path):
            if place.mount.store.durable and (self._streaming or place.status):
                os.fsync(self._file)
            with place.mount.store.lock:
                old = disk.status_of(directory, place.name)
                self._require_replaceable(old and disk.kind_of(old))
                if not place.trusted:
                    refuse_hard_links(place.path, old)
                growth = self.size - disk.size_of(old)
                self._unclaim()
                self._reservation.ensure(growth, place.path)
                if self._set_aside:
                    self._set_aside(directory, place.name)
                os.rename(self._scratch, place.name, src_dir_fd=directory, dst_dir_fd=directory)
                self._reservation.spend(growth)

    def discard(self) -> None:
        """Harmless after `commit` or another `discard`."""
        self._cleanup.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.discard()
