"""What goes wrong with files. A `FileError` names guest paths only, so a program may read it."""

import os
from collections.abc import Iterator
from contextlib import contextmanager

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


@contextmanager
def reporting(path: str) -> Iterator[None]:
    """Restate the system's errors, which can hold host paths, in terms of the guest's `path`."""
    try:
        yield
    except FileError:
        raise
    except OSError as error:
        kind = NotFound if isinstance(error, FileNotFoundError) else FileError
        reason = os.strerror(error.errno).lower() if error.errno else "the operation failed"
        raise kind(f"{path}: {reason}") from None
