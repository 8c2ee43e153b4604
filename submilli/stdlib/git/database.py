"""A Git directory: its objects, refs and configuration, and the history that they make."""

import heapq
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager
from functools import cached_property
from typing import Self

from submilli.stdlib.git.config import Config
from submilli.stdlib.git.errors import GitError
from submilli.stdlib.git.folder import Folder
from submilli.stdlib.git.formats import OBJECT_ID, Commit, tag_target
from submilli.stdlib.git.names import BRANCHES, quoted, to_text
from submilli.stdlib.git.objects import PACKS, Objects
from submilli.stdlib.git.refs import Refs

_REVISION_PREFIXES = ("", "refs/tags/", BRANCHES, "refs/remotes/")  # In Git's order.
_BYTES_PER_VISIT = 150


class Database:
    def __init__(self, folder: Folder, cleanup: ExitStack) -> None:
        self.folder = folder
        self.budget = folder.budget
        self.config = Config(folder)
        self.objects = Objects(folder, cleanup)
        self.refs = Refs(folder)

    @classmethod
    @contextmanager
    def open(cls, folder: Folder) -> Iterator[Self]:
        """An exception that leaves the block undoes every change."""
        with folder, ExitStack() as cleanup:
            yield cls(folder, cleanup)

    def initialize(self, branch: str) -> None:
        for directory in (PACKS, "objects/info", BRANCHES, "refs/tags"):
            self.folder.changes.mkdir(directory)
        self.config.initialize()
        self.refs.point("HEAD", BRANCHES + branch)

    @cached_property
    def shallow(self) -> set[str]:
        """The commits at which a shallow clone's history is cut off."""
        return set(OBJECT_ID.findall(to_text(self.folder.read("shallow") or b"")))

    def cut_history_at(self, commits: Iterable[str]) -> None:
        self.shallow.update(commits)
        listed = "".join(f"{id}\n" for id in sorted(self.shallow))
        self.folder.changes.write("shallow", listed.encode())

    def commit(self, id: str) -> Commit:
        self.budget.work(5)
        return Commit(id, self.objects.read(id, "commit"))

    def resolve(self, revision: str) -> Commit:
        id = self._look_up(revision)
        while self.objects.content(id).kind == "tag":
            id = tag_target(id, self.objects.read(id, "tag"))
        return self.commit(id)

    def _look_up(self, revision: str) -> str:
        if len(revision) == 40 and OBJECT_ID.fullmatch(revision.lower()):
            return revision.lower()
        for prefix in _REVISION_PREFIXES:
            if id := self.refs.get(prefix + revision):
                return id
        if revision == "HEAD":
            raise GitError("the current branch has no commit yet")
        raise GitError(
            f"there is no revision {quoted(revision)}; write HEAD, a branch, a tag, a full ref "
            "or a full commit ID, without `~` or `^`"
        )

    def history(self, tips: Iterable[str]) -> Iterator[Commit]:
        """The commits that `tips` lead to, newest first."""
        seen: set[str] = set()
        queue: list[tuple[int, int, str]] = []
        while True:
            for id in tips:
                if id not in seen:
                    self.budget.hold(_BYTES_PER_VISIT)
                    seen.add(id)
                    latest = self.commit(id)
                    heapq.heappush(queue, (-latest.time, len(seen), id))
            if not queue:
                return
            _, _, id = heapq.heappop(queue)
            # Queued commits are read again, so that a wide history does not fill the memory.
            commit = latest if latest.id == id else self.commit(id)
            yield commit
            tips = () if id in self.shallow else commit.parents

    def is_ancestor(self, ancestor: str, tip: str) -> bool:
        return any(commit.id == ancestor for commit in self.history([tip]))
