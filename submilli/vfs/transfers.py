"""Copying and moving, within a volume and between volumes."""

import errno
import os

from submilli.vfs import changes, disk, paths
from submilli.vfs.costs import CHUNK_SIZE
from submilli.vfs.directories import ENTRY_SIZE, Entry, describe
from submilli.vfs.errors import FileError, reporting
from submilli.vfs.place import Place, refuse_deep, refuse_protected, wrong_kind
from submilli.vfs.subtree import Subtree, rename
from submilli.vfs.writer import Writer


def copy(source: Place, target: Place, *, recursive: bool, links: bool = True) -> None:
    """Copy all of `source` or nothing. Links are copied as links, or without `links` left out."""
    kind = source.existing_kind()
    if kind == "directory" and not recursive:
        raise FileError(f"{source.path} is a directory; pass recursive as true to copy it")
    if source.layout.overlaps_mount(source.real_path):
        raise FileError(f"{source.path} contains a mount point, so it cannot be copied")
    _refuse_into_itself(source, target, "copied")
    with reporting(target.path):
        if kind == "file":
            with Writer(target, size=source.size, mode=_mode_for(source, target)) as writer:
                _pour(source, writer)
            return
        if kind != "directory":
            target.require_changeable()
            target.parent()
        copy_tree(source, target, links=links)


def copy_tree(source: Place, target: Place, *, links: bool = True) -> None:
    """Copy an entry of any kind in one transaction, which makes the target's missing parents."""
    _copy_entries(_plan(source, links), Subtree.at(source), Subtree.at(target))


def _mode_for(source: Place, target: Place) -> int | None:
    """A new file takes after its source, and a replaced file keeps its own mode."""
    return None if target.kind == "file" else describe("", source.status).mode | 0o600


def _pour(source: Place, writer: Writer) -> None:
    with source.reader() as reader:
        for chunk in reader.chunks(CHUNK_SIZE):
            writer.write(chunk)
    writer.commit()


def _plan(source: Place, links: bool) -> list[Entry]:
    """What to copy, parents first, named by paths relative to `source`."""
    plan = [describe("", source.status)]
    if source.kind == "directory":
        with reporting(source.path):
            for names, status in disk.walk(source.parent(), source.name, source.costs):
                if not paths.is_scratch(names[-1]):
                    relative = "/".join(names)
                    source.costs.allocate(ENTRY_SIZE + len(relative))
                    plan.append(describe(relative, status))
    for entry in plan:
        if entry.kind == "other":
            raise wrong_kind(paths.join(source.path, *paths.split(entry.name)), "other", "file")
    return [entry for entry in plan if links or entry.kind != "symlink"]


def _copy_entries(plan: list[Entry], sources: Subtree, targets: Subtree) -> None:
    growth = 0
    for entry in plan:
        with targets.locate(entry.name) as target:
            if not target.trusted:
                refuse_protected(target.path, target.names_in_store)
            if entry.kind == "directory" and target.exists:
                target.require("directory")
            growth += entry.size - target.size
    with targets.transaction() as change:
        change.reserve(growth)
        for entry in plan:
            if entry.kind == "directory":
                change.mkdir(entry.name)
            elif entry.kind == "symlink":
                change.symlink(entry.name, sources.read_link(entry.name))
            else:
                with sources.locate(entry.name) as source, targets.locate(entry.name) as target:
                    mode = _mode_for(source, target)
                    with change.writer(entry.name, mode, entry.size) as writer:
                        _pour(source, writer)


def move(source: Place, target: Place) -> None:
    kind = source.existing_kind()
    source.require_changeable()
    target.require_changeable()
    source.costs.work(20)
    same_store = source.mount.store is target.mount.store
    if same_store and source.names_in_store == target.names_in_store:
        _respell(source, target)
        return
    _refuse_into_itself(source, target, "moved")
    with reporting(target.path):
        target.parent()
        _require_replaceable(kind, target)
        if same_store and _rename_within_store(source, target):
            return
    if kind == "directory":
        with reporting(source.path):
            changes.removable_size(source)
    copy(source, target, recursive=True)
    changes.remove(source, recursive=True)


def _respell(source: Place, target: Place) -> None:
    """Both paths name one entry, though on a volume that ignores case maybe not alike."""
    name = target.path.rpartition("/")[2]
    with reporting(target.path):
        os.rename(source.name, name, src_dir_fd=source.parent(), dst_dir_fd=source.parent())


def _require_replaceable(kind: str, target: Place) -> None:
    found = target.kind
    if found is None:
        return
    if "directory" in (kind, found) and kind != found:
        raise FileError(
            f"{target.path} exists, and a file and a directory cannot replace each other; "
            "the destination is the new name, not a directory to move into"
        )
    if found == "directory" and any(disk.walk(target.parent(), target.name, target.costs)):
        raise FileError(f"{target.path} is a directory that is not empty")


def _rename_within_store(source: Place, target: Place) -> bool:
    """False if the two turn out to be on different devices."""
    store = source.mount.store
    with store.lock:
        if source.kind == "directory":
            depth = max((len(names) for names, _ in changes.changeable_contents(source)), default=0)
            refuse_deep(target.path, len(target.names_in_store) + depth)
        replaced = disk.size_of(disk.status_of(target.parent(), target.name))
        try:
            rename(source, target)
        except OSError as error:
            if error.errno == errno.EXDEV:
                return False
            raise
        store.record(-replaced)
    return True


def _refuse_into_itself(source: Place, target: Place, verb: str) -> None:
    names = source.names_in_store
    if source.mount.store is target.mount.store and target.names_in_store[: len(names)] == names:
        raise FileError(f"{source.path} cannot be {verb} onto or into itself ({target.path})")
