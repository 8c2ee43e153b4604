"""Branches, tags and `HEAD`, loose and packed."""

import re
import stat
from collections.abc import Collection, Iterator, Mapping
from functools import cached_property

from submilli.stdlib.git import names
from submilli.stdlib.git.errors import Damaged, GitError
from submilli.stdlib.git.folder import Folder
from submilli.stdlib.git.formats import OBJECT_ID
from submilli.stdlib.git.names import BRANCHES, quoted, to_bytes, to_text

REF_BYTES = 600
_SYMBOLIC = "ref: "
_MAX_INDIRECTION = 5
_PACKED = re.compile(r"^([0-9a-f]{40}) (.+)\n(?:\^.*\n)?", re.MULTILINE)
_PARSED_GROWTH = 6


class Refs:
    def __init__(self, folder: Folder) -> None:
        self._folder = folder

    @cached_property
    def _packed(self) -> dict[str, str]:
        data = self._folder.read("packed-refs") or b""
        self._folder.budget.hold(_PARSED_GROWTH * len(data))
        self._folder.budget.work(len(data) // 128)
        return {line[2]: line[1] for line in _PACKED.finditer(to_text(data))}

    def _follow(self, name: str) -> tuple[str, str | None]:
        """The ref that `name` leads to, and its value."""
        for _ in range(_MAX_INDIRECTION):
            data = self._folder.read(name)
            if data is None:
                return name, self._packed.get(name)
            value = to_text(data).strip()
            if OBJECT_ID.fullmatch(value):
                return name, value
            if not (value.startswith(_SYMBOLIC) and names.is_ref(value[len(_SYMBOLIC) :])):
                break
            name = value[len(_SYMBOLIC) :]
        raise Damaged(f"the ref {quoted(name)}")

    def get(self, name: str) -> str | None:
        return self._follow(name)[1] if name == "HEAD" or names.is_ref(name) else None

    def current_branch(self) -> str | None:
        """It need have no commit yet. There is none while `HEAD` is detached."""
        name, _ = self._follow("HEAD")
        return name.removeprefix(BRANCHES) if name.startswith(BRANCHES) else None

    def below(self, prefix: str) -> dict[str, str]:
        """The refs under a prefix that ends in `/`, by the rest of their names, in order."""
        found = {name: id for name, id in self._packed.items() if name.startswith(prefix)}
        for name in self._loose_below(prefix):
            self._folder.budget.hold(REF_BYTES)
            if id := self.get(name):
                found[name] = id
        return {name.removeprefix(prefix): found[name] for name in sorted(found, key=to_bytes)}

    def _loose_below(self, prefix: str) -> Iterator[str]:
        pending = [prefix]
        while pending:
            directory = pending.pop()
            for name, status in self._folder.scan(directory):
                if stat.S_ISDIR(status.st_mode):
                    pending.append(f"{directory}{name}/")
                else:
                    yield directory + name

    def set(self, name: str, id: str) -> None:
        status = self._folder.stat(name)
        if status and stat.S_ISDIR(status.st_mode):  # Left by refs that were packed or deleted.
            self._folder.changes.remove(name)
        self._folder.changes.write(name, f"{id}\n".encode())

    def point(self, name: str, target: str) -> None:
        self._folder.changes.write(name, to_bytes(f"{_SYMBOLIC}{target}\n"))

    def create_branch(self, name: str, id: str) -> None:
        if self.get(BRANCHES + name):
            raise GitError(f"the branch {quoted(name)} already exists")
        if others := _clashes(self.below(BRANCHES), [name]):
            raise GitError(f"the branch {quoted(name)} cannot exist beside {quoted(others[0])}")
        self.set(BRANCHES + name, id)

    def track(self, remote: str, branches: Mapping[str, str]) -> None:
        """Record a remote's branches. A record that is in their way is of one that is gone."""
        prefix = f"refs/remotes/{remote}/"
        if both := _clashes(branches, branches):
            raise GitError(f"the remote's branch {quoted(both[0])} clashes with another of its own")
        known = self.below(prefix)
        if stale := {prefix + name for name in _clashes(known, branches)}:
            self._delete(stale)
        for name, id in branches.items():
            if known.get(name) != id:
                self.set(prefix + name, id)

    def _delete(self, refs: Collection[str]) -> None:
        for name in refs:
            self._folder.changes.remove(name)
            self._packed.pop(name, None)
        if data := self._folder.read("packed-refs"):
            kept = _PACKED.sub(lambda line: "" if line[2] in refs else line[0], to_text(data))
            self._folder.changes.write("packed-refs", to_bytes(kept))


def _clashes(existing: Collection[str], new: Collection[str]) -> list[str]:
    """Refs are files, so `a` and `a/b` cannot both exist."""
    directories = names.directories_of(new)
    return [
        name
        for name in existing
        if name in directories or any(parent in new for parent in names.parents_of(name))
    ]
