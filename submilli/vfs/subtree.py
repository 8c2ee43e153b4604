"""Link-free access to one directory, with changes that take effect together or not at all."""

import os
import stat
from contextlib import suppress
from functools import partial
from typing import BinaryIO, NamedTuple, Self

from submilli.vfs import disk, paths
from submilli.vfs.costs import FREE, Costs
from submilli.vfs.directories import Directory, Entry
from submilli.vfs.errors import FileError, reporting
from submilli.vfs.layout import Layout
from submilli.vfs.place import Place, wrong_kind
from submilli.vfs.store import Reservation
from submilli.vfs.writer import Writer

_UNDO_SIZE = 200


class Subtree:
    """What lies at and below `path`, which need not exist yet. Its paths are relative to that.

    No link is followed and the mount is never left. Unless it is not `trusted`, it may change
    what `.git` protection covers.
    """

    def __init__(
        self, layout: Layout, path: str, costs: Costs = FREE, *, trusted: bool = True
    ) -> None:
        self.layout = layout
        self.path = path
        self.costs = costs
        self.mount = layout.mount_of(path)
        self._trusted = trusted

    @classmethod
    def at(cls, place: Place) -> Self:
        return cls(place.layout, place.real_path, place.costs, trusted=place.trusted)

    def locate(self, relative: str) -> Place:
        names = paths.split(relative)
        path = paths.join(self.path, *names)
        if "\0" in relative or "." in names or ".." in names:
            raise FileError(f"{relative!r} is not a plain path below {self.path}")
        if self.layout.mount_of(path) is not self.mount:
            raise FileError(f"{path} is on another volume than {self.path}")
        return Place(self.layout, path, self.costs, links=False, trusted=self._trusted)

    def real_path(self) -> str:
        with self.locate("") as place:
            return place.real_path

    def free_space(self) -> int | None:
        return self.mount.store.free_space(self.costs)

    def stat(self, relative: str) -> disk.Status | None:
        with self.locate(relative) as place:
            return place.status

    def entries(self, relative: str) -> list[Entry]:
        with self.locate(relative) as place, Directory(place) as directory:
            return directory.entries()

    def open(self, relative: str) -> BinaryIO:
        with self.locate(relative) as place:
            return place.open()

    def read_bytes(self, relative: str) -> bytes:
        with self.locate(relative) as place:
            return place.read()

    def read_link(self, relative: str) -> str:
        with self.locate(relative) as place:
            return place.read_link()

    def transaction(self) -> "Transaction":
        return Transaction(self)


class _Undo(NamedTuple):
    """Rename `kept` back to `path`; or, without it, delete what was created at `path`."""

    path: str
    kept: str | None = None


class Transaction:
    """Changes show at once, and an exception that leaves the block undoes them all.

    What is replaced or removed stays beside its old name, as a scratch entry, until the end.
    """

    def __init__(self, tree: Subtree) -> None:
        self._tree = tree
        self._store = tree.mount.store
        self._reservation = Reservation(self._store, tree.costs)
        self._journal: list[_Undo] = []

    def reserve(self, size: int) -> None:
        """Fail now unless the files may grow by `size` bytes."""
        self._reservation.ensure(size, self._tree.path)

    def mkdir(self, relative: str) -> None:
        with self._tree.locate(relative) as place, reporting(place.path):
            if place.exists:
                place.require("directory")
                return
            self._prepare(place)
            with suppress(FileExistsError):  # Another session may be making it too.
                os.mkdir(place.name, dir_fd=place.parent())
                self._journal.append(_Undo(place.real_path))

    def writer(self, relative: str, mode: int | None = None, size: int | None = None) -> Writer:
        with self._tree.locate(relative) as place, reporting(place.path):
            self._prepare(place)
            set_aside = partial(self._vacate, place.real_path)
            return Writer(
                place, size=size, mode=mode, reservation=self._reservation, set_aside=set_aside
            )

    def write(self, relative: str, data: bytes, mode: int | None = None) -> None:
        with self.writer(relative, mode, len(data)) as writer:
            writer.write(data)
            writer.commit()

    def symlink(self, relative: str, target: str) -> None:
        with self._tree.locate(relative) as place, reporting(place.path), self._store.lock:
            if "\0" in target:
                raise FileError(f"{place.path}: a link's target cannot contain a NUL character")
            self._clear_file(place)
            self._journal.append(_Undo(place.real_path))
            os.symlink(target, place.name, dir_fd=place.parent())

    def rename(self, relative: str, new_relative: str) -> None:
        with (
            self._tree.locate(relative) as source,
            self._tree.locate(new_relative) as target,
            reporting(source.path),
            self._store.lock,
        ):
            source.require("file")
            source.require_changeable()
            self._clear_file(target)
            rename(source, target)
            self._journal.append(_Undo(source.real_path, target.real_path))

    def remove(self, relative: str) -> None:
        """Remove a file, a link or a whole directory, if it is there."""
        with self._tree.locate(relative) as place, reporting(place.path), self._store.lock:
            if place.exists:
                self._prepare(place)
                size = place.size
                if place.kind == "directory":
                    size = disk.measure(place.parent(), place.name, place.costs)
                self._set_aside(place.real_path, place.parent(), place.name)
                self._reservation.spend(-size)

    def prune(self, relative: str) -> None:
        """Remove a directory if it is empty."""
        status = self._tree.stat(relative)
        if status and stat.S_ISDIR(status.st_mode) and not self._tree.entries(relative):
            self.remove(relative)

    def _prepare(self, place: Place) -> None:
        place.require_changeable()
        place.costs.work(20)
        parents = place.missing_parents()
        place.costs.allocate((len(parents) + 2) * (_UNDO_SIZE + len(place.real_path)))
        for parent in parents:
            if place.make_next_parent():
                self._journal.append(_Undo(parent))

    def _clear_file(self, place: Place) -> None:
        if place.kind == "directory":
            raise wrong_kind(place.path, "directory", "file")
        self._prepare(place)
        if place.exists:
            self._set_aside(place.real_path, place.parent(), place.name)
            self._reservation.spend(-place.size)

    def _vacate(self, path: str, directory: int, name: str) -> None:
        """Make way for the file that a writer is about to put at `path`."""
        if disk.status_of(directory, name):
            self._set_aside(path, directory, name)
        self._journal.append(_Undo(path))

    def _set_aside(self, path: str, directory: int, name: str) -> None:
        kept = paths.scratch_name()
        os.rename(name, kept, src_dir_fd=directory, dst_dir_fd=directory)
        self._journal.append(_Undo(path, paths.join(paths.parent(path), kept)))

    def __enter__(self) -> Self:
        return self

    def __exit__(self, failure: object, *_: object) -> None:
        """Pays no costs: it must finish even when the run is out of fuel or time."""
        with self._store.lock:
            try:
                for step in reversed(self._journal):
                    with suppress(OSError, FileError):  # One stuck entry must not keep the rest.
                        (self._undo if failure else self._drop_kept)(step)
            finally:
                if failure and self._journal:
                    self._store.forget_size()
                self._reservation.release()

    def _undo(self, step: _Undo) -> None:
        with self._revisit(step.path) as place:
            if step.kept:
                with self._revisit(step.kept) as kept:
                    rename(kept, place)
            elif place.status and stat.S_ISDIR(place.status.st_mode):
                os.rmdir(place.name, dir_fd=place.parent())
            else:
                os.unlink(place.name, dir_fd=place.parent())

    def _drop_kept(self, step: _Undo) -> None:
        if step.kept and paths.is_scratch(step.kept.rpartition("/")[2]):
            with self._revisit(step.kept) as kept:
                if kept.status:  # Otherwise it went with a directory that was removed later.
                    disk.delete(kept.parent(), kept.name, kept.status)

    def _revisit(self, path: str) -> Place:
        return Place(self._tree.layout, path, links=False)


def rename(source: Place, target: Place) -> None:
    os.rename(source.name, target.name, src_dir_fd=source.parent(), dst_dir_fd=target.parent())
