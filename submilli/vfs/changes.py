"""Changes to one place: write, append, make a directory, remove."""

import os
import stat
import time
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, closing

from submilli.vfs import disk, paths
from submilli.vfs.errors import FileError, reporting
from submilli.vfs.place import Place, refuse_hard_links
from submilli.vfs.store import Reservation
from submilli.vfs.subtree import Subtree
from submilli.vfs.writer import Writer

MAX_REMOVED_ENTRIES = 10_000
MAX_REMOVED_DEPTH = 64
ABANDONED_AFTER = 3600
"""Seconds after which an untouched scratch file is taken for the remains of a killed process."""


def write(place: Place, chunks: Iterable[disk.Buffer], size: int) -> None:
    with Writer(place, size=size) as writer:
        for chunk in chunks:
            writer.write(chunk)
        writer.commit()


def append(place: Place, chunks: Iterable[disk.Buffer], size: int) -> None:
    """Readers may see the bytes arrive, but a failure takes them back."""
    if place.exists:
        place.require("file")
    place.require_changeable()
    place.costs.work(10)
    place.costs.transfer(size)
    reservation = Reservation(place.mount.store, place.costs)
    with reporting(place.path), place.mount.store.lock, ExitStack() as cleanup:
        directory = place.parent()
        cleanup.callback(reservation.release)
        reservation.ensure(size, place.path)
        is_new = disk.status_of(directory, place.name) is None
        flags = os.O_WRONLY | os.O_APPEND | os.O_CREAT
        file, before = disk.open_file(directory, place.name, flags, place.path)
        cleanup.callback(os.close, file)
        refuse_hard_links(place.path, before)
        try:
            for chunk in chunks:
                disk.write_all(file, chunk)
        except BaseException:
            if is_new:
                os.unlink(place.name, dir_fd=directory)
            else:
                os.ftruncate(file, before.st_size)
            raise
        reservation.spend(size)


def make_directory(place: Place, *, parents: bool) -> None:
    if parents and place.kind == "directory":
        return
    if place.exists:
        raise FileError(f"{place.path} already exists")
    place.require_changeable()
    if parents:
        with Subtree.at(place).transaction() as change:
            change.mkdir("")
    else:
        place.costs.work(10)
        with reporting(place.path):
            os.mkdir(place.name, dir_fd=place.parent())


def remove(place: Place, *, recursive: bool) -> None:
    kind = place.existing_kind()
    place.require_changeable()
    place.costs.work(10)
    store = place.mount.store
    with reporting(place.path), store.lock:
        directory = place.parent()
        if kind == "directory" and not recursive:
            _remove_empty(place)
            return
        status = os.stat(place.name, dir_fd=directory, follow_symlinks=False)
        size = removable_size(place) if stat.S_ISDIR(status.st_mode) else disk.size_of(status)
        try:
            disk.delete(directory, place.name, status)
        except BaseException:
            store.forget_size()
            raise
        store.record(-size)


def _remove_empty(place: Place) -> None:
    with closing(disk.walk(place.parent(), place.name, place.costs)) as contents:
        if any(contents):
            raise FileError(
                f"{place.path} is not empty; pass recursive as true to remove it with its contents"
            )
    os.rmdir(place.name, dir_fd=place.parent())


def removable_size(place: Place) -> int:
    """The bytes below a directory, after checking that all of it may be removed in one call."""
    size = 0
    for count, (names, status) in enumerate(changeable_contents(place), 1):
        place.costs.work(5)
        if not place.trusted:
            if count > MAX_REMOVED_ENTRIES or len(names) > MAX_REMOVED_DEPTH:
                raise FileError(
                    f"{place.path} holds more than {MAX_REMOVED_ENTRIES} entries or "
                    f"{MAX_REMOVED_DEPTH} levels; remove it in parts"
                )
            refuse_hard_links(paths.join(place.path, *names), status)
        size += disk.size_of(status)
    return size


def changeable_contents(place: Place) -> Iterator[disk.Visit]:
    """Everything below a directory that is about to be moved or removed."""
    for names, status in disk.walk(place.parent(), place.name, place.costs):
        if paths.is_scratch(names[-1]):
            if time.time() - status.st_ctime > ABANDONED_AFTER:
                continue
            raise FileError(f"a file below {place.path} is being written; close its writer first")
        if not place.trusted and paths.is_protected(names[-1]):
            raise FileError(
                f"{place.path} holds a .git directory, so it cannot be moved or removed"
            )
        yield names, status
