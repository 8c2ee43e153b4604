"""One session's tree of files: a root, the volumes mounted below it, and a working directory."""

import os
from collections.abc import Mapping
from types import MappingProxyType

from submilli.errors import SessionError
from submilli.vfs import paths
from submilli.vfs.changes import make_directory
from submilli.vfs.errors import FileError, reporting
from submilli.vfs.layout import Layout
from submilli.vfs.mount import Mount
from submilli.vfs.place import Place
from submilli.vfs.store import Store, TemporaryStore
from submilli.vfs.volume import Attachment, HostPath, overlap


class Filesystem(Layout):
    """Holds no descriptor, and makes its temporary directory on the first file operation."""

    def __init__(
        self,
        mode: str = "ephemeral",
        *,
        size_limit: int | None = None,
        root: HostPath | None = None,
        volume: Attachment | None = None,
        mounts: Mapping[str, Attachment] = MappingProxyType({}),
        cwd: str = "/",
    ) -> None:
        self.mode = mode
        self.cwd = cwd
        attached = [Mount.attach(path, mounts[path]) for path in sorted(mounts)]
        if root is not None:
            top = Mount("/", Store(_host_root(root, mode, attached), size_limit))
        elif volume:
            top = Mount.attach("/", volume)
        else:
            in_root = not any(paths.is_within(cwd, mount.path) for mount in attached)
            limit = None if mode == "none" else size_limit
            top = Mount("/", TemporaryStore(limit, cwd[1:] if in_root else ""))
        super().__init__(top, attached)
        if attached or top.store.durable:
            self._prepare_directories()

    def _prepare_directories(self) -> None:
        try:
            for mount in (self.root, *self.mounts):
                if mount.store.durable:
                    subject = f"the volume {mount.volume!r} at {mount.path}"
                    with reporting(f"the subPath of {subject}" if mount.sub_path else subject):
                        os.close(mount.open(create=not mount.read_only))
            home = self.mount_of(self.cwd)
            if home.store.durable and not home.read_only:
                with Place(self, self.cwd, follow=True) as place:
                    make_directory(place, parents=True)
        except FileError as error:
            raise SessionError(f"the filesystem cannot be opened: {error}") from None

    def resolve(self, path: str) -> str:
        """The absolute, normal form of `path`: what rules see and operations take."""
        if self.mode == "none":
            raise FileError("there is no filesystem: the Blueprint's vfs mode is none")
        return paths.normalize(path, self.cwd)

    def end_run(self) -> None:
        if self.mode == "ephemeral":
            self._discard_root(for_good=False)

    def close(self) -> None:
        self._discard_root(for_good=True)

    def _discard_root(self, *, for_good: bool) -> None:
        if isinstance(self.root.store, TemporaryStore):
            self.root.store.discard(for_good=for_good)


def _host_root(root: HostPath, mode: str, mounts: list[Mount]) -> str:
    if mode in ("none", "named"):
        raise SessionError(
            f"a root directory cannot be used with vfs mode {mode}; use ephemeral or per_session"
        )
    if not os.path.isdir(root):
        raise SessionError(f"the root must be an existing directory: {os.fspath(root)!r}")
    directory = os.path.realpath(root)
    for mount in mounts:
        if overlap(directory, mount.store.directory()):
            raise SessionError(f"the root directory overlaps the volume {mount.volume!r}")
    return directory
