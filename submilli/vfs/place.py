"""Finding a guest path on the disk, one directory descriptor at a time.

The kernel never follows a link for us. Links are read and their targets walked by the same loop,
from directories that are already open, so nothing that changes meanwhile can lead outside.
"""

import os
import stat
from contextlib import suppress
from typing import BinaryIO, Self

from submilli.vfs import disk, paths
from submilli.vfs.costs import FREE, Costs
from submilli.vfs.errors import BadLink, FileError, NotFound, ReadOnly, reporting
from submilli.vfs.layout import Layout
from submilli.vfs.reader import Reader
from submilli.vfs.spelling import stored_spelling

MAX_LINKS = 40


class Place:
    """Where a path leads, whether or not anything is there. Holds a descriptor until closed.

    A missing path is not an error yet, so that the caller can first judge `real_path`, the path
    with its links resolved and its names as they are stored.

    `follow` says whether a link at the end is followed, and `links` whether any is.
    A `trusted` caller may change what `.git` protection covers.
    """

    def __init__(
        self,
        layout: Layout,
        path: str,
        costs: Costs = FREE,
        *,
        follow: bool = False,
        links: bool = True,
        trusted: bool = False,
    ) -> None:
        self.layout = layout
        self.path = path
        self.costs = costs
        self.trusted = trusted
        self.mount = layout.mount_of(path)
        self.name = "."
        self.status: disk.Status | None = None
        self._reached: list[str] = []  # The way from the mount's top to `_directory`.
        self._missing: list[str] = []  # The way from there to the parent of `name`.
        with reporting(path):
            self._directory = self.mount.open()
            try:
                self._walk(follow, links)
            except BaseException:
                self.close()
                raise

    def _walk(self, follow: bool, links: bool) -> None:
        ahead = self.mount.names_below(self.path)[::-1]
        followed = 0
        while ahead:
            self.costs.work(3)
            name = ahead.pop()
            if name in ("", "."):
                continue
            if name == "..":
                self._restart(self._reached[:-1] if self._reached else None, ahead)
                continue
            name, status = self._look_up(name)
            if status and stat.S_ISLNK(status.st_mode) and (ahead or follow):
                followed += 1
                self._follow(name, ahead, followed, links)
            elif status and stat.S_ISDIR(status.st_mode) and ahead:
                self._directory = disk.descend(self._directory, name)
                self._reached.append(name)
            else:
                return self._arrive([name, *reversed(ahead)], None if ahead else status)
        return self._arrive(["."], os.fstat(self._directory))

    def _look_up(self, name: str) -> tuple[str, disk.Status | None]:
        status = disk.status_of(self._directory, name)
        if status is None:
            return name, None
        name = stored_spelling(self._directory, name, status, self.costs)
        junctions = self.layout.junctions
        if junctions and not stat.S_ISDIR(status.st_mode) and self._guest_path(name) in junctions:
            return name, None
        return name, status

    def _follow(self, name: str, ahead: list[str], followed: int, links: bool) -> None:
        if not links:
            raise BadLink(f"{self._guest_path(name)} is a symbolic link, which is not allowed here")
        if followed > MAX_LINKS:
            raise BadLink(f"{self.path}: too many levels of symbolic links")
        target = os.readlink(name, dir_fd=self._directory)
        if target.startswith("/"):
            self._restart(self.mount.names_of_host_path(target), ahead)
        else:
            ahead += reversed(target.split("/"))

    def _restart(self, names: list[str] | None, ahead: list[str]) -> None:
        """Walk to `names` from the top: a directory's own `..` may have been moved outside."""
        if names is None:
            raise self._leads_out()
        previous, self._directory = self._directory, self.mount.open()
        os.close(previous)
        self._reached = []
        ahead += reversed(names)

    def _arrive(self, names: list[str], status: disk.Status | None) -> None:
        if status is None and not {"", ".", ".."}.isdisjoint(names):
            raise BadLink(f"{self.path}: a symbolic link on the way leads nowhere")
        *self._missing, self.name = names
        self.status = status
        self.real_path = self._guest_path() if self.name == "." else self._guest_path(*names)
        if self.layout.mount_of(self.real_path) is not self.mount:
            raise self._leads_out()

    def _guest_path(self, *names: str) -> str:
        return paths.join(self.mount.path, *self._reached, *names)

    def _leads_out(self) -> BadLink:
        return BadLink(f"{self.path}: a symbolic link on the way leads out of its volume")

    def close(self) -> None:
        os.close(self._directory)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    @property
    def kind(self) -> str | None:
        if self.real_path in self.layout.junctions:
            return "directory"
        return disk.kind_of(self.status) if self.status else None

    @property
    def exists(self) -> bool:
        return self.kind is not None

    @property
    def size(self) -> int:
        return disk.size_of(self.status)

    @property
    def names_in_store(self) -> list[str]:
        """The way from the store's top, which is the same through every mount of a volume."""
        return self.mount.sub_path + self.mount.names_below(self.real_path)

    def existing_kind(self) -> str:
        if kind := self.kind:
            return kind
        raise NotFound(f"{self.path} does not exist")

    def require(self, kind: str) -> None:
        found = self.existing_kind()
        if found != kind:
            raise wrong_kind(self.path, found, kind)

    def require_changeable(self) -> None:
        """Refuse to create, replace, move or remove what must stay as it is."""
        if self.mount.read_only:
            raise ReadOnly(self.path, self.mount.path)
        if self.real_path == self.mount.path or self.real_path in self.layout.junctions:
            raise FileError(
                f"{self.path} is the root directory, a mount point or above one, "
                "so it cannot be removed, moved or replaced"
            )
        if not self.trusted:
            refuse_protected(self.path, paths.split(self.path) + self.names_in_store)
            refuse_hard_links(self.path, self.status)
        if self.status is None:
            refuse_deep(self.path, len(self.names_in_store))

    def parent(self) -> int:
        """The open directory that holds `name`."""
        while self._missing:
            if paths.parent(self.real_path) not in self.layout.junctions:
                raise self._no_parent()
            self.make_next_parent()
        return self._directory

    def missing_parents(self) -> list[str]:
        """The guest paths of the ancestors that do not exist, outermost first."""
        return [self._guest_path(*self._missing[: n + 1]) for n in range(len(self._missing))]

    def make_next_parent(self) -> bool:
        """Make and enter the outermost missing parent. False if someone else just made it."""
        self.costs.work(10)
        self._refuse_obstacle()
        made = False
        with suppress(FileExistsError):
            os.mkdir(self._missing[0], dir_fd=self._directory)
            made = True
        self._directory = disk.descend(self._directory, self._missing[0])
        self._reached.append(self._missing.pop(0))
        return made

    def _refuse_obstacle(self) -> None:
        status = disk.status_of(self._directory, self._missing[0])
        if status and not stat.S_ISDIR(status.st_mode):
            raise FileError(f"{self.path}: {self._guest_path(self._missing[0])} is not a directory")

    def _no_parent(self) -> NotFound:
        self._refuse_obstacle()
        above = paths.parent(self.path)
        return NotFound(
            f"the directory of {self.path} does not exist; "
            f'create it first with fs.mkdir("{above}", true)'
        )

    def open(self) -> BinaryIO:
        """The regular file here, unbuffered, for reading."""
        self.require("file")
        self.costs.work(3)
        with reporting(self.path):
            file, _ = disk.open_file(self._directory, self.name, os.O_RDONLY, self.path)
        return open(file, "rb", buffering=0)

    def reader(self) -> Reader:
        self.require("file")
        return Reader(self._directory, self.name, self.path, self.costs)

    def read(self) -> bytes:
        with self.reader() as reader:
            data = reader.read(0, reader.size)
        self.costs.allocate(len(data))
        return bytes(data)

    def read_link(self) -> str:
        self.require("symlink")
        with reporting(self.path):
            return os.readlink(self.name, dir_fd=self._directory)


_DESCRIPTIONS = {
    "file": "a file",
    "directory": "a directory",
    "symlink": "a symbolic link",
    "other": "a device, socket or pipe",
}


def wrong_kind(path: str, found: str, wanted: str) -> FileError:
    return FileError(f"{path} is {_DESCRIPTIONS[found]}, not {_DESCRIPTIONS[wanted]}")


def refuse_protected(path: str, names: list[str]) -> None:
    if any(map(paths.is_protected, names)):
        raise FileError(f"{path} is part of a .git directory, which only submilli:git may change")


def refuse_hard_links(path: str, status: disk.Status | None) -> None:
    if status and stat.S_ISREG(status.st_mode) and status.st_nlink > 1:
        raise FileError(f"{path} has several hard links, so it cannot be changed")


def refuse_deep(path: str, depth: int) -> None:
    if depth > paths.MAX_DEPTH:
        raise FileError(f"{path}: directories may nest at most {paths.MAX_DEPTH} deep")
