"""Volumes: the host directories that an embedder offers to Blueprints by name."""

import os
from collections.abc import Mapping
from itertools import combinations
from typing import Literal, NamedTuple

from submilli.vfs.errors import VolumeError
from submilli.vfs.store import Store

Access = Literal["read_only", "read_write"]
HostPath = str | os.PathLike[str]


class Volume:
    """A host directory that a Blueprint can use as its root or mount below it.

    `size_limit` caps the bytes in the directory's files. Every session that uses this object
    draws on that one limit. A Blueprint can narrow `access` but not widen it.
    """

    __slots__ = ("_access", "store")

    def __init__(
        self, directory: HostPath, *, access: Access = "read_write", size_limit: int | None = None
    ) -> None:
        if access not in ("read_only", "read_write"):
            raise VolumeError(f'access must be "read_only" or "read_write", not {access!r}')
        if size_limit is not None and (type(size_limit) is not int or size_limit < 0):
            raise VolumeError(f"size_limit must be a number of bytes or None, not {size_limit!r}")
        if not os.path.isdir(directory):
            raise VolumeError(f"a volume needs an existing directory: {os.fspath(directory)!r}")
        self._access = access
        self.store = Store(os.path.realpath(directory), size_limit, shared=True)

    @property
    def directory(self) -> str:
        return self.store.directory()

    @property
    def access(self) -> Access:
        return self._access

    @property
    def size_limit(self) -> int | None:
        return self.store.limit

    def __repr__(self) -> str:
        return f"Volume({self.directory!r}, access={self.access!r}, size_limit={self.size_limit})"


class Attachment(NamedTuple):
    """A volume as one Blueprint uses it."""

    name: str
    volume: Volume
    sub_path: str = ""
    access: str | None = None


def declare_volumes(volumes: Mapping[str, Volume | HostPath]) -> dict[str, Volume]:
    """Take a bare directory as a writable volume, and refuse volumes that overlap."""
    declared = {
        name: volume if isinstance(volume, Volume) else Volume(volume)
        for name, volume in volumes.items()
    }
    for first, second in combinations(declared, 2):
        if overlap(declared[first].directory, declared[second].directory):
            raise VolumeError(
                f"the volumes {first!r} and {second!r} overlap on the host; "
                "declare one volume and select its parts with subPath"
            )
    return declared


def overlap(first: str, second: str) -> bool:
    return _contains(first, second) or _contains(second, first)


def _contains(outer: str, inner: str) -> bool:
    """Compares identities, since one directory can have several spellings."""
    while not os.path.samefile(outer, inner):
        if inner == "/":
            return False
        inner = os.path.dirname(inner)
    return True
