"""Writing a file so that a reader, or a crash, sees all of it or none of it."""

import os
import tempfile
from pathlib import Path


def write_whole(path: Path, data: bytes, mode: int, *, replace: bool = True) -> None:
    """Without `replace`, raises `FileExistsError` and leaves an existing file as it is."""
    try:
        directory = tempfile.TemporaryDirectory(dir=path.parent, prefix=".submilli-")
    except OSError as error:
        error.filename = str(path)  # The name that the user knows.
        raise
    with directory as scratch:
        draft = Path(scratch, "draft")
        with draft.open("wb") as file:
            os.fchmod(file.fileno(), mode)
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        (os.replace if replace else os.link)(draft, path)
