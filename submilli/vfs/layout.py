"""Which mount a guest path belongs to. Nothing here touches the disk."""

from submilli.vfs import paths
from submilli.vfs.mount import Mount


class Layout:
    def __init__(self, root: Mount, mounts: list[Mount]) -> None:
        self.root = root
        self.mounts = mounts
        # The ancestors of mount points, each with the names in it that lead to one. They are
        # directories whatever the root holds, and are made there only when something needs them.
        self.junctions: dict[str, set[str]] = {}
        for mount in mounts:
            names = paths.split(mount.path)
            for depth, name in enumerate(names):
                self.junctions.setdefault(paths.join("/", *names[:depth]), set()).add(name)

    def mount_of(self, path: str) -> Mount:
        for mount in self.mounts:
            if paths.is_within(path, mount.path):
                return mount
        return self.root

    def read_only_mount(self, path: str) -> str | None:
        """Where the read-only volume that holds `path` is mounted, if it is on one."""
        mount = self.mount_of(path)
        return mount.path if mount.read_only else None

    def overlaps_mount(self, path: str) -> bool:
        """Whether a mount point lies below `path`."""
        return path in self.junctions
