"""What goes wrong with files. A `FileError` names guest paths only, so a program may read it."""

import errno
import os

from submilli.errors import SubmilliError


class VolumeError(SubmilliError, ValueError):
    """The embedder declared a volume that cannot work."""


class FileError(SubmilliError):
    """A file operation failed."""


class NotFound(FileError, FileNotFoundError):
    """Nothing is at the path."""


class BadLink(FileError):
    """A symbolic link on the path loops, leads out of its volume, or may not be followed."""


class ReadOnly(FileError):
    """The path is on a read-only volume."""

    def __init__(self, path: str, mount: str) -> None:
        super().__init__(f"{path} cannot be changed: the volume at {mount} is read-only")


class QuotaExceeded(FileError):
    """The change would take the files past their size limit."""


class reporting:
    """Restates the system's errors, which can hold host paths, in terms of the guest's `path`."""

    __slots__ = ("_path",)

    def __init__(self, path: str) -> None:
        self._path = path

    def __enter__(self) -> None:
        pass

    def __exit__(self, _: object, error: BaseException | None, __: object) -> None:
        if isinstance(error, OSError) and not isinstance(error, FileError):
            kind = NotFound if isinstance(error, FileNotFoundError) else FileError
            raise kind(f"{self._path}: {os.strerror(error.errno or errno.EIO).lower()}") from None
