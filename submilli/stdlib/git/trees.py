"""Tree objects, to and from a flat table of files."""

import stat
from collections import defaultdict
from collections.abc import Mapping
from typing import NamedTuple

from submilli.stdlib.git import names
from submilli.stdlib.git.errors import Damaged, GitError, Unsupported
from submilli.stdlib.git.formats import (
    EXECUTABLE,
    FILE,
    LINK,
    SUBMODULE,
    TREE,
    Content,
    tree_entries,
)
from submilli.stdlib.git.names import quoted, to_bytes, to_text
from submilli.stdlib.git.objects import Objects

BYTES_PER_FILE = 400
"""A file's row in one table, without the characters of its path."""


class Version(NamedTuple):
    """One state of a file."""

    mode: int
    id: str


Files = dict[str, Version]


def file_mode(path: str, mode: int) -> int:
    """The one of Git's three modes that stands for a mode in a tree, an index or on the disk."""
    if stat.S_ISREG(mode):
        return EXECUTABLE if mode & stat.S_IXUSR else FILE
    if stat.S_ISLNK(mode):
        return LINK
    raise Unsupported(f"a submodule at {quoted(path)}")


def read_files(objects: Objects, tree: str, *, skip_submodules: bool = False) -> Files:
    """Every file below a tree. Each path is safe to create."""
    budget = objects.budget
    files: Files = {}
    pending = [("", tree)]
    while pending:
        above, tree = pending.pop()
        names.require_depth(above.count("/"))
        data = objects.read(tree, "tree")
        entries = tree_entries(tree, data, budget)
        budget.work(len(entries))
        budget.hold(len(entries) * (BYTES_PER_FILE + len(above)) + len(data))
        for raw_name, mode, id in entries:
            name = to_text(raw_name)
            path = above + name
            if not names.is_plain(name):
                raise GitError(f"the commit has a file at {quoted(path)}, where none may be")
            if path in files:
                raise Damaged(f"the tree {tree}")
            if stat.S_ISDIR(mode):
                pending.append((path + "/", id.decode()))
            elif not (skip_submodules and mode == SUBMODULE):
                files[path] = Version(file_mode(path, mode), id.decode())
    return files


def read_file(objects: Objects, tree: str, path: str) -> Content:
    mode, id = TREE, tree
    for name in to_bytes(path).split(b"/") if path else ():
        data = objects.read(id, "tree") if stat.S_ISDIR(mode) else b""
        for found, mode, found_id in tree_entries(id, data, objects.budget):  # noqa: B007
            if found == name:
                id = found_id.decode()
                break
        else:
            raise GitError(f"that commit has no file {quoted(path)}")
    if stat.S_ISDIR(mode):
        raise GitError(f"{quoted(path or '.')} is a directory; name a file")
    file_mode(path, mode)
    return objects.content(id, "blob")


def write_files(objects: Objects, files: Mapping[str, Version]) -> str:
    """Store the trees that hold `files`, and give the ID of the top one."""
    objects.budget.work(2 * len(files))
    objects.budget.allocate(sum(BYTES_PER_FILE + 2 * len(path) for path in files))
    rows: dict[str, list[tuple[bytes, bytes]]] = defaultdict(list)

    def enter(path: str, mode: int, id: str) -> None:
        directory, _, text = path.rpartition("/")
        name = to_bytes(text)
        sort_key = name + b"/" if mode == TREE else name
        rows[directory].append((sort_key, b"%o %b\0%b" % (mode, name, bytes.fromhex(id))))

    def store(directory: str) -> str:
        return objects.add(Content.of("tree", b"".join(row for _, row in sorted(rows[directory]))))

    for path, version in files.items():
        enter(path, *version)
    for directory in sorted(names.directories_of(files), reverse=True):  # Children first.
        enter(directory, TREE, store(directory))
    return store("")
