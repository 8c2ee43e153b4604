"""System calls on one name in an open directory. None of them follows a symbolic link."""

import errno
import os
import stat
from collections.abc import Generator, Iterator
from contextlib import closing, contextmanager

from submilli.vfs.costs import Costs
from submilli.vfs.errors import FileError
from submilli.vfs.paths import MAX_DEPTH, is_scratch

Buffer = bytes | bytearray | memoryview
Status = os.stat_result
# The names that lead to an entry, and its status.
Visit = tuple[tuple[str, ...], Status]


def status_of(directory: int, name: str) -> Status | None:
    try:
        return os.stat(name, dir_fd=directory, follow_symlinks=False)
    except OSError as error:
        if error.errno in (errno.ENOENT, errno.ENAMETOOLONG):
            return None
        raise


def kind_of(status: Status) -> str:
    return _KINDS.get(stat.S_IFMT(status.st_mode), "other")


_KINDS = {stat.S_IFREG: "file", stat.S_IFDIR: "directory", stat.S_IFLNK: "symlink"}


def size_of(status: Status | None) -> int:
    """What an entry counts for against a size limit."""
    return status.st_size if status and stat.S_ISREG(status.st_mode) else 0


def open_directory(directory: int | None, name: str) -> int:
    return os.open(name, os.O_RDONLY | os.O_DIRECTORY | os.O_NOFOLLOW, dir_fd=directory)


def descend(directory: int, name: str) -> int:
    """Trade `directory` for its child `name`. On failure `directory` stays open."""
    child = open_directory(directory, name)
    os.close(directory)
    return child


def open_file(directory: int, name: str, flags: int, path: str) -> tuple[int, Status]:
    """Open a regular file, without waiting on a FIFO that has just taken its place."""
    file = os.open(name, flags | os.O_NOFOLLOW | os.O_NONBLOCK, 0o666, dir_fd=directory)
    status = os.fstat(file)
    if not stat.S_ISREG(status.st_mode):
        os.close(file)
        raise FileError(f"{path} is not a regular file")
    return file, status


@contextmanager
def closing_descriptor(descriptor: int) -> Iterator[int]:
    try:
        yield descriptor
    finally:
        os.close(descriptor)


def write_all(file: int, data: Buffer) -> None:
    rest = memoryview(data)
    while rest:
        rest = rest[os.write(file, rest) :]


def delete(directory: int, name: str, status: Status) -> None:
    """Delete an entry with all that is below it."""
    if stat.S_ISDIR(status.st_mode):
        import shutil

        shutil.rmtree(name, dir_fd=directory)
    else:
        os.unlink(name, dir_fd=directory)


def scan(directory: int, costs: Costs) -> Generator[tuple[str, Status], None, None]:
    """The entries of an open directory, in no order."""
    with os.scandir(directory) as found:
        for entry in found:
            costs.work(1)
            if status := status_of(directory, entry.name):
                yield entry.name, status


def walk(directory: int, name: str, costs: Costs) -> Generator[Visit, None, None]:
    """Everything below the directory `name`, parents first. Scratch directories are not entered."""
    levels: list[tuple[int, tuple[str, ...], Generator[tuple[str, Status], None, None]]] = []

    def enter(holder: int, name: str, names: tuple[str, ...]) -> None:
        if len(levels) > MAX_DEPTH:
            raise OSError(errno.ENAMETOOLONG, "too deep")
        costs.work(4)
        opened = open_directory(holder, name)
        levels.append((opened, names, scan(opened, costs)))

    def leave() -> None:
        opened, _, entries = levels.pop()
        entries.close()
        os.close(opened)

    try:
        enter(directory, name, ())
        while levels:
            holder, names, entries = levels[-1]
            for child, status in entries:
                yield (*names, child), status
                if stat.S_ISDIR(status.st_mode) and not is_scratch(child):
                    enter(holder, child, (*names, child))
                    break
            else:
                leave()
    finally:
        while levels:
            leave()


def measure(directory: int | None, name: str, costs: Costs) -> int:
    """The bytes in the finished files below the directory `name`."""
    with (
        closing_descriptor(open_directory(directory, name)) as top,
        closing(walk(top, ".", costs)) as visits,
    ):
        return sum(size_of(status) for names, status in visits if not is_scratch(names[-1]))
