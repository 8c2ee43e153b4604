"""One operation on a repository with a working tree. It takes effect whole or not at all."""

import stat
import time
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, contextmanager
from functools import cached_property, partial
from itertools import islice
from typing import NamedTuple, Self

from submilli.stdlib.git import names, trees
from submilli.stdlib.git.budget import Budget
from submilli.stdlib.git.database import Database
from submilli.stdlib.git.errors import GitError, Unsupported
from submilli.stdlib.git.folder import Folder
from submilli.stdlib.git.formats import Commit, Content, commit_content
from submilli.stdlib.git.index import Entry
from submilli.stdlib.git.names import BRANCHES, quoted, to_bytes
from submilli.stdlib.git.patches import Patch, Side
from submilli.stdlib.git.trees import Files, Version
from submilli.stdlib.git.worktree import Found, Worktree
from submilli.vfs import paths
from submilli.vfs.layout import Layout

UNCHANGED = "unchanged"

_UNFINISHED = {
    "MERGE_HEAD": "merge",
    "rebase-merge": "rebase",
    "rebase-apply": "rebase",
    "CHERRY_PICK_HEAD": "cherry-pick",
    "REVERT_HEAD": "revert",
    "index.lock": "command (.git/index.lock)",
}


class Change(NamedTuple):
    path: str
    staged: str
    unstaged: str
    untracked: bool


class Repository:
    def __init__(self, folder: Folder, database: Database) -> None:
        self._folder = folder
        self.database = database
        self.budget = folder.budget
        self.config = database.config
        self.refs = database.refs

    @classmethod
    @contextmanager
    def open(cls, layout: Layout, path: str, budget: Budget, *, changing: bool) -> Iterator[Self]:
        folder, git = _folders(layout, path, budget)
        _require_ordinary(folder)
        with folder.locked(shared=not changing), folder, Database.open(git) as database:
            for marker, activity in _UNFINISHED.items() if changing else ():
                if git.stat(marker):
                    raise GitError(f"a Git {activity} is unfinished in {path}; finish it first")
            yield cls(folder, database)

    @classmethod
    @contextmanager
    def create(cls, layout: Layout, path: str, budget: Budget, *, empty: bool) -> Iterator[Self]:
        """A new repository, for the caller to initialize. Its directory may have to be `empty`."""
        folder, git = _folders(layout, path, budget)
        with ExitStack() as lock, folder:  # The lock outlasts the undoing of any changes.
            folder.changes.mkdir("")
            lock.enter_context(folder.locked(shared=False))
            if folder.stat(".git"):
                raise GitError(f"{path} is already a repository; use `Repository.open`")
            if empty and folder.entries(""):
                raise GitError(f"{path} is not empty; clone into a new or empty directory")
            with Database.open(git) as database:
                yield cls(folder, database)

    @cached_property
    def worktree(self) -> Worktree:
        return Worktree(self._folder, self.database)

    def require_branch(self) -> str:
        branch = self.refs.current_branch()
        if branch is None:
            raise GitError("HEAD is detached; use `createBranch` and `switchBranch` first")
        return branch

    def _files_at(self, commit: Commit) -> Files:
        return trees.read_files(self.database.objects, commit.tree)

    def _head_files(self) -> Files:
        head = self.refs.get("HEAD")
        return self._files_at(self.database.commit(head)) if head else {}

    # Reading

    def status(self, *, strict: bool = False) -> list[Change]:
        """If `strict`, files that Git has been told to overlook count too."""
        index = self.worktree.index
        head, staged = self._head_files(), index.files()
        found = self.worktree.survey(ignored=strict)
        self.budget.work(len(found) + len(head))
        changes = []
        for path in {*head, *index.entries, *found}:
            entry, file = index.entries.get(path), found.get(path)
            in_index = _comparison(head.get(path), staged.get(path))
            if path in index.conflicts:
                in_index = "conflicted"
            on_disk = self._unstaged(path, entry, file, strict)
            if in_index != UNCHANGED or on_disk != UNCHANGED:
                changes.append(Change(path, in_index, on_disk, entry is None and file is not None))
        self.budget.release((len(head) + len(found) - len(changes)) * trees.BYTES_PER_FILE)
        return sorted(changes, key=lambda change: to_bytes(change.path))

    def _unstaged(self, path: str, entry: Entry | None, found: Found | None, strict: bool) -> str:
        if entry is None:
            return "added" if found else UNCHANGED
        if entry.is_assumed_unchanged and not strict:
            return UNCHANGED
        if found is None:
            return "deleted"
        if entry.is_only_intended:
            return "added"
        return UNCHANGED if self.worktree.matches(path, entry, found) else "modified"

    def log(self, offset: int) -> Iterator[Commit]:
        head = self.refs.get("HEAD")
        return islice(self.database.history([head] if head else []), offset, None)

    def show(self, revision: str, path: str) -> Content:
        tree = self.database.resolve(revision).tree
        return trees.read_file(self.database.objects, tree, names.repository_path(path))

    def diff_working(self) -> Patch:
        worktree, patch = self.worktree, Patch(self.budget)
        entries, found = worktree.index.entries, worktree.survey()
        self.budget.work(len(entries))
        for path in sorted(entries, key=to_bytes):
            entry, file = entries[path], found.get(path)
            if self._unstaged(path, entry, file, strict=False) != UNCHANGED:
                old = None if entry.is_only_intended else self._stored(entry.version)
                new = file and Side(file.mode, partial(worktree.content, path, file.mode))
                patch.add(path, old, new)
        return patch

    def diff_staged(self) -> Patch:
        return self._diff(self._head_files(), self.worktree.index.files())

    def diff_revisions(self, old: str, new: str) -> Patch:
        resolve = self.database.resolve
        return self._diff(self._files_at(resolve(old)), self._files_at(resolve(new)))

    def _diff(self, old: Files, new: Files) -> Patch:
        patch = Patch(self.budget)
        for path in sorted({path for path, _ in old.items() ^ new.items()}, key=to_bytes):
            patch.add(path, self._stored(old.get(path)), self._stored(new.get(path)))
        return patch

    def _stored(self, version: Version | None) -> Side | None:
        read = self.database.objects.content
        return version and Side(version.mode, partial(read, version.id, "blob"))

    # Changing

    def commit(self, branch: str, person: str, message: str) -> str:
        if not message.strip():
            raise GitError("the message is blank; say what the commit does")
        if "\0" in message:
            raise GitError("a message cannot contain a NUL character")
        index, objects = self.worktree.index, self.database.objects
        index.require_no_conflicts()
        files, parent = index.files(), self.refs.get("HEAD")
        names.require_distinct(files)
        tree = trees.write_files(objects, files)
        if tree == self.database.commit(parent).tree if parent else not files:
            raise GitError("nothing is staged; call `add` first")
        id = objects.add(commit_content(tree, parent, person, int(time.time()), message))
        self.refs.set(BRANCHES + branch, id)
        return id

    def switch(self, branch: str) -> None:
        id = self.refs.get(BRANCHES + branch)
        if id is None:
            raise GitError(f"there is no local branch {quoted(branch)}; use `createBranch` first")
        self.require_clean()
        self._check_out(id)
        self.refs.point("HEAD", BRANCHES + branch)

    def require_clean(self) -> None:
        if changes := self.status(strict=True):
            raise GitError(
                f"the working tree is not clean, at {quoted(changes[0].path)}; "
                "commit or remove each changed, untracked or ignored file first"
            )

    def _check_out(self, commit: str) -> None:
        self.worktree.check_out(self._files_at(self.database.commit(commit)))

    def track(self, remote: str, branches: Mapping[str, str]) -> None:
        for id in branches.values():
            self.database.commit(id)  # A remote could name any object.
        self.refs.track(remote, branches)

    def fast_forward(self, branch: str, id: str) -> None:
        """Move the current branch, and its clean working tree, on to a later commit."""
        head = self.refs.get("HEAD")
        if head and not self.database.is_ancestor(head, id):
            raise GitError(
                f"{quoted(branch)} has commits that the remote lacks, and `pull` only "
                "fast-forwards; use `fetch` and `createBranch` to get the remote's version"
            )
        self._check_out(id)
        self.refs.set(BRANCHES + branch, id)


def _folders(layout: Layout, path: str, budget: Budget) -> tuple[Folder, Folder]:
    """The working tree and the Git directory."""
    if layout.overlaps_mount(path):
        raise GitError(f"{path} has a mount point below it, so it cannot be a repository")
    folder = Folder(layout, path, budget)
    with folder.locate("") as place:
        if any(map(paths.is_protected, paths.split(path) + place.names_in_store)):
            raise GitError(f"{path} is part of a .git directory, so it cannot be a repository")
    return folder, Folder(layout, paths.join(path, ".git"), budget)


def _require_ordinary(folder: Folder) -> None:
    status = folder.stat(".git")
    if status and (not stat.S_ISDIR(status.st_mode) or folder.stat(".git/commondir")):
        raise Unsupported("a linked worktree or a .git that is not a directory")
    if not folder.stat(".git/HEAD"):
        raise GitError(
            f"{folder.path} is not a repository; name the directory that holds .git, "
            "or use `Repository.init`"
        )


def _comparison(old: Version | None, new: Version | None) -> str:
    if old == new:
        return UNCHANGED
    return "added" if old is None else "deleted" if new is None else "modified"
