"""A project's files, wherever they are. Paths are relative to its root, with `/`."""

from __future__ import annotations

import os
from abc import ABC, abstractmethod
from pathlib import Path

from submilli.errors import PackageError
from submilli.hostfiles import decode_text, write_whole


class ProjectFiles(ABC):
    @abstractmethod
    def read(self, path: str) -> bytes | None:
        """`None` if there is no such file."""

    @abstractmethod
    def below(self, directory: str) -> list[str]:
        """The files at any depth, sorted."""

    def text(self, path: str) -> str | None:
        data = self.read(path)
        return None if data is None else decode_text(data, path, PackageError)


class Directory(ProjectFiles):
    def __init__(self, root: Path) -> None:
        self.root = root.resolve()

    def read(self, path: str) -> bytes | None:
        file = self.locate(path)
        return file.read_bytes() if file.is_file() else None

    def below(self, directory: str) -> list[str]:
        found = (
            Path(parent, name)
            for parent, _, names in os.walk(self.root / directory)
            for name in names
        )
        return sorted(file.relative_to(self.root).as_posix() for file in found)

    def locate(self, path: str) -> Path:
        file = Path(os.path.realpath(self.root / path))
        if not file.is_relative_to(self.root):
            raise PackageError(
                f"{path} is a link that leads out of the project: copy it in instead"
            )
        return file

    def write(self, path: str, text: str) -> None:
        """For generated files. One that is up to date is left alone, so that no watcher wakes."""
        data = text.encode(errors="replace")
        if self.read(path) != data:
            file = self.locate(path)
            file.parent.mkdir(parents=True, exist_ok=True)
            write_whole(file, data, file.stat().st_mode & 0o777 if file.exists() else 0o644)
