"""The user's own files: Blueprints, programs, projects and stores."""

import os
from collections.abc import Callable
from pathlib import Path


def decode_text(
    data: bytes, name: object, failure: Callable[[str], Exception], encoding: str = "utf-8-sig"
) -> str:
    """The text of the file `name`. What is not UTF-8 raises `failure`, with its line."""
    try:
        return data.decode(encoding)
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        raise failure(f"{name}:{line}: this is not UTF-8 text; save it as UTF-8") from None


def write_whole(path: Path, data: bytes, mode: int, *, replace: bool = True) -> None:
    """A reader, or a crash, sees all of the file or none of it.

    Without `replace`, raises `FileExistsError` and leaves an existing file as it is.
    """
    from tempfile import TemporaryDirectory

    try:
        directory = TemporaryDirectory(dir=path.parent, prefix=".submilli-")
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
