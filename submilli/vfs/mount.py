"""A store, or a directory in it, attached at a guest path. The root is a mount too."""

import os
from contextlib import suppress

from submilli.vfs import disk, paths
from submilli.vfs.errors import FileError
from submilli.vfs.store import Store
from submilli.vfs.volume import Attachment


class Mount:
    def __init__(
        self, path: str, store: Store, volume: str = "", sub_path: str = "", read_only: bool = False
    ) -> None:
        self.path = path
        self.store = store
        self.volume = volume
        self.sub_path = paths.split(sub_path)
        self.read_only = read_only
        self._identity: disk.Status | None = None

    @classmethod
    def attach(cls, path: str, attachment: Attachment) -> "Mount":
        name, volume, sub_path, access = attachment
        volume.store.forget_size()  # The host may have changed the files since the last session.
        return cls(path, volume.store, name, sub_path, "read_only" in (access, volume.access))

    def open(self, *, create: bool = False) -> int:
        """A descriptor of the top directory. The sub-path may pass through no link."""
        directory = disk.open_directory(None, self.store.directory())
        try:
            if self.store.durable:
                self._require_same(os.fstat(directory))
            for name in self.sub_path:
                if create:
                    with suppress(FileExistsError):
                        os.mkdir(name, dir_fd=directory)
                directory = disk.descend(directory, name)
        except BaseException:
            os.close(directory)
            raise
        return directory

    def _require_same(self, status: disk.Status) -> None:
        """Someone who can write above the directory must not be able to redirect a session."""
        self._identity = self._identity or status
        if not os.path.samestat(status, self._identity):
            raise FileError(f"the directory behind {self.path} was replaced during the session")

    def names_below(self, path: str) -> list[str]:
        return paths.split(path[len(self.path) :])

    def names_of_host_path(self, target: str) -> list[str] | None:
        """The way from the top to the absolute host path `target`, unless that is outside."""
        top = paths.join(self.store.directory(), *self.sub_path)
        return target[len(top) :].split("/") if paths.is_within(target, top) else None
