"""A directory of the guest filesystem, as Git reads and changes it."""

import fcntl
import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import Self

from submilli.stdlib.git.budget import Budget
from submilli.stdlib.git.errors import GitError
from submilli.stdlib.git.names import quoted
from submilli.vfs import Reader, Subtree, disk, paths
from submilli.vfs.errors import reporting
from submilli.vfs.layout import Layout

_LOCK_POLL_SECONDS = 0.005


class Folder(Subtree):
    """Its `changes` show at once. An exception that leaves its `with` block undoes them all."""

    def __init__(self, layout: Layout, path: str, budget: Budget) -> None:
        super().__init__(layout, path, budget)
        self.budget = budget
        self.changes = self.transaction()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *failure: object) -> None:
        self.changes.__exit__(*failure)

    def reader(self, relative: str) -> Reader:
        with self.locate(relative) as place:
            return place.reader()

    def read(self, relative: str) -> bytes | None:
        """A whole file, if there is one."""
        with self.locate(relative) as place:
            if place.real_path != place.path:
                raise GitError(f"{quoted(relative)} differs only in case from a name that is taken")
            return None if place.kind in (None, "directory") else place.read()

    def write_stream(
        self, relative: str, chunks: Iterable[bytes], mode: int, size: int | None = None
    ) -> None:
        with self.changes.writer(relative, mode, size) as writer:
            for chunk in chunks:
                writer.write(chunk)
            writer.commit()

    def scan(self, relative: str) -> Iterator[tuple[str, disk.Status]]:
        """The names and statuses in a directory, in no order. A missing one is empty."""
        if self.stat(relative):
            with self._opened(relative) as directory:
                for name, status in disk.scan(directory, self.budget):
                    if not paths.is_scratch(name):
                        yield name, status

    @contextmanager
    def locked(self, *, shared: bool) -> Iterator[None]:
        """Keeps out other sessions and processes. No lock file can be left behind."""
        with self._opened("") as directory:
            while not _try_lock(directory, fcntl.LOCK_SH if shared else fcntl.LOCK_EX):
                self.budget.deadline.check()
                time.sleep(_LOCK_POLL_SECONDS)
            yield

    @contextmanager
    def _opened(self, relative: str) -> Iterator[int]:
        with reporting(paths.join(self.path, relative)):
            with self.locate(relative) as place:
                place.require("directory")
                directory = disk.open_directory(place.parent(), place.name)
            with disk.closing_descriptor(directory):
                yield directory


def _try_lock(descriptor: int, kind: int) -> bool:
    try:
        fcntl.flock(descriptor, kind | fcntl.LOCK_NB)
    except BlockingIOError:
        return False
    return True
