"""The host's way to a session's files."""

import os
from pathlib import Path

from submilli.errors import SessionError
from submilli.vfs import changes, transfers
from submilli.vfs.directories import listing
from submilli.vfs.errors import BadLink
from submilli.vfs.filesystem import Filesystem
from submilli.vfs.place import Place
from submilli.vfs.subtree import Subtree
from submilli.vfs.volume import HostPath

GuestPath = str | os.PathLike[str]


class Files:
    """Put a program's inputs in and take its outputs out.

    Paths are the program's own. The Blueprint's rules do not apply to the host, but size limits
    and read-only volumes do, and no link leads out. A failure raises `FileError`.
    """

    def __init__(self, filesystem: Filesystem) -> None:
        if filesystem.mode == "none":
            raise SessionError("the session has no files: the Blueprint's vfs mode is none")
        if filesystem.mode == "ephemeral" and not filesystem.root.store.durable:
            raise SessionError(
                "files of an ephemeral root last for one run only; "
                "set `vfs: per_session` in the Blueprint, or open the session with root="
            )
        self._filesystem = filesystem

    def _locate(self, path: GuestPath, *, follow: bool = False) -> Place:
        resolved = self._filesystem.resolve(os.fspath(path))
        return Place(self._filesystem, resolved, follow=follow, trusted=True)

    def read_bytes(self, path: GuestPath) -> bytes:
        with self._locate(path, follow=True) as place:
            return place.read()

    def read_text(self, path: GuestPath, encoding: str = "utf-8-sig") -> str:
        """The file's text, without a leading BOM and with its line ends as they are."""
        return self.read_bytes(path).decode(encoding)

    def write_bytes(self, path: GuestPath, data: bytes) -> None:
        """Create or replace a file, and make its missing parents."""
        with self._locate(path) as place:
            if not place.missing_parents():
                changes.write(place, [data], len(data))
                return
            with Subtree.at(place).transaction() as change:
                change.write("", data)

    def write_text(self, path: GuestPath, text: str) -> None:
        self.write_bytes(path, text.encode())

    def exists(self, path: GuestPath) -> bool:
        try:
            with self._locate(path, follow=True) as place:
                return place.exists
        except BadLink:
            return False

    def list(self, path: GuestPath = ".", *, recursive: bool = False) -> list[str]:
        """The absolute paths of a directory's entries, each directory before its contents."""
        with self._locate(path, follow=True) as place:
            return [found for found, _ in listing(place, recursive=recursive)]

    def mkdir(self, path: GuestPath) -> None:
        """Make a directory and its missing parents. An existing one is fine."""
        with self._locate(path, follow=True) as place:
            changes.make_directory(place, parents=True)

    def remove(self, path: GuestPath, *, recursive: bool = False) -> None:
        with self._locate(path) as place:
            changes.remove(place, recursive=recursive)

    def put(self, host_path: HostPath, path: GuestPath | None = None) -> None:
        """Copy a host file or directory to `path`, by default its own name."""
        with _locate_on_host(Path(host_path).resolve(strict=True)) as source:
            path = os.path.basename(os.path.abspath(host_path)) if path is None else path
            with self._locate(path) as target:
                transfers.copy_tree(source, target)

    def get(self, path: GuestPath, host_path: HostPath) -> None:
        """Copy a file or directory to `host_path`. Links inside a directory are left out."""
        with self._locate(path, follow=True) as source:
            source.existing_kind()
            destination = Path(host_path).resolve()
            destination.parent.mkdir(parents=True, exist_ok=True)
            with _locate_on_host(destination) as target:
                transfers.copy(source, target, recursive=True, links=False)


def _locate_on_host(path: Path) -> Place:
    return Place(Filesystem(root=path.parent), "/" + path.name, trusted=True)
