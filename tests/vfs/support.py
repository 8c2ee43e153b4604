"""Host trees to test on, a program's operations without a program, and a disk that fails."""

import errno
import os
from contextlib import contextmanager
from pathlib import Path

from submilli.vfs import Attachment, Filesystem, Place, Volume, changes, transfers


class Link(str):
    """The target of a symbolic link."""


def build(top, entries):
    """A value is a file's text or bytes, a `Link`, or `None` for a directory."""
    top.mkdir(parents=True, exist_ok=True)
    for name, content in entries.items():
        path = top / name.lstrip("/")
        path.parent.mkdir(parents=True, exist_ok=True)
        if content is None:
            path.mkdir(exist_ok=True)
        elif isinstance(content, Link):
            path.symlink_to(content)
        else:
            path.write_bytes(content.encode() if isinstance(content, str) else content)
    return top


def snapshot(top):
    """What `build` would need to make `top` again. Only empty directories are named."""
    found = {}
    for directory, folders, files in os.walk(top):
        for path in (Path(directory, name) for name in folders + files):
            name = str(path.relative_to(top))
            if path.is_symlink():
                found[name] = Link(os.readlink(path))
            elif path.is_file():
                found[name] = path.read_bytes().decode(errors="surrogateescape")
            elif not path.is_dir() or not any(path.iterdir()):
                found[name] = None
    return found


def attach(directory, sub_path="", **options):
    directory.mkdir(parents=True, exist_ok=True)
    return Attachment(directory.name, Volume(directory, **options), sub_path)


class Guest:
    """Acts on a filesystem with a program's rights."""

    def __init__(self, root=None, **options):
        self.filesystem = Filesystem("per_session", root=root, **options)

    def at(self, path, **options):
        return Place(self.filesystem, self.filesystem.resolve(path), **options)

    def real_path(self, path):
        with self.at(path, follow=True) as place:
            return place.real_path

    def read(self, path):
        with self.at(path, follow=True) as place:
            return place.read().decode()

    def write(self, path, text="new"):
        with self.at(path) as place:
            changes.write(place, [text.encode()], len(text))

    def append(self, path, text="more"):
        with self.at(path, follow=True) as place:
            changes.append(place, [letter.encode() for letter in text], len(text))

    def mkdir(self, path, parents=False):
        with self.at(path, follow=parents) as place:
            changes.make_directory(place, parents=parents)

    def remove(self, path, recursive=True):
        with self.at(path) as place:
            changes.remove(place, recursive=recursive)

    def move(self, source, target):
        with self.at(source) as start, self.at(target) as end:
            transfers.move(start, end)

    def copy(self, source, target, recursive=True):
        with self.at(source) as start, self.at(target) as end:
            transfers.copy(start, end, recursive=recursive)


WRITING_CALLS = ("open", "write", "fsync", "fchmod", "rename", "mkdir", "symlink")


@contextmanager
def failing(monkeypatch, nth=1, calls=WRITING_CALLS, code=errno.ENOSPC, reading=False):
    """Fail the `nth` of these calls, naming a host path as the system does. Lists the failure."""
    failed, seen = [], []

    def stand_in(name, real):
        def call(*args, **options):
            if name != "open" or reading or args[1] & os.O_CREAT:
                seen.append(name)
                if len(seen) == nth:
                    failed.append(name)
                    raise OSError(code, os.strerror(code), "/host/secret")
            return real(*args, **options)

        return call

    with monkeypatch.context() as patch:
        for name in calls:
            patch.setattr(os, name, stand_in(name, getattr(os, name)))
        yield failed
