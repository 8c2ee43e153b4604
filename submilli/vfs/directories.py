"""Reading directories as a program sees them: sorted, with mount points, without scratch files."""

import os
from collections.abc import Iterator
from typing import NamedTuple, Self

from submilli.vfs import disk, paths
from submilli.vfs.costs import Costs
from submilli.vfs.errors import FileError, reporting
from submilli.vfs.layout import Layout
from submilli.vfs.place import Place
from submilli.vfs.reader import Reader

ENTRY_SIZE = 250  # An `Entry` in a list, without the characters of its name.


class Entry(NamedTuple):
    name: str
    kind: str
    size: int
    modified_at: int  # Milliseconds since the epoch; 0 if unknown.
    mode: int


def describe(name: str, status: disk.Status | None) -> Entry:
    """Without a status, the entry is a directory that only leads to a mount point."""
    if status is None:
        return Entry(name, "directory", 0, 0, 0o755)
    modified_at = max(status.st_mtime_ns // 1_000_000, 0)
    mode = status.st_mode & 0o777
    return Entry(name, disk.kind_of(status), disk.size_of(status), modified_at, mode)


class Directory:
    """An open directory."""

    def __init__(self, place: Place) -> None:
        place.require("directory")
        self._place = place
        with reporting(place.path):
            self._descriptor = place.status and disk.open_directory(place.parent(), place.name)

    @classmethod
    def at(cls, layout: Layout, real_path: str, costs: Costs) -> Self:
        """A directory met in a listing. If a link has taken its place since, that is an error."""
        with Place(layout, real_path, costs, links=False) as place:
            return cls(place)

    def entries(self) -> list[Entry]:
        place = self._place
        found = {}
        if self._descriptor is not None:
            with reporting(place.path):
                for name, status in disk.scan(self._descriptor, place.costs):
                    if not paths.is_scratch(name):
                        place.costs.allocate(ENTRY_SIZE + len(name))
                        found[name] = describe(name, status)
        for name in place.layout.junctions.get(place.real_path, ()):
            with Place(place.layout, paths.join(place.real_path, name), place.costs) as below:
                found[name] = describe(name, below.status)
        return [found[name] for name in sorted(found)]

    def reader(self, name: str) -> Reader:
        """Open a file that is among the entries."""
        assert self._descriptor is not None
        place = self._place
        return Reader(self._descriptor, name, paths.join(place.path, name), place.costs)

    def close(self) -> None:
        if self._descriptor is not None:
            os.close(self._descriptor)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()


def listing(place: Place, *, recursive: bool) -> Iterator[tuple[str, Entry]]:
    """The paths and entries below a directory, each directory just before its contents.

    It holds no descriptor between steps, and only the entries of the directories it is inside.
    """
    with Directory(place) as directory:
        return _descend(place, directory.entries(), recursive)


def _descend(top: Place, entries: list[Entry], recursive: bool) -> Iterator[tuple[str, Entry]]:
    levels = [("", iter(entries))]
    while levels:
        above, remaining = levels[-1]
        for entry in remaining:
            relative = above + entry.name
            yield paths.join(top.path, relative), entry
            if recursive and entry.kind == "directory":
                below = readable_entries(top.layout, paths.join(top.real_path, relative), top.costs)
                levels.append((relative + "/", iter(below)))
                break
        else:
            levels.pop()


def readable_entries(layout: Layout, real_path: str, costs: Costs) -> list[Entry]:
    """Nothing for a directory that is unreadable, or gone since it was listed."""
    try:
        with Directory.at(layout, real_path, costs) as directory:
            return directory.entries()
    except FileError:
        return []
