"""The working tree: which files it has, how they compare with the index, and changing them."""

import stat
from collections.abc import Iterator, Set
from typing import NamedTuple

from submilli.stdlib.git import names
from submilli.stdlib.git.database import Database
from submilli.stdlib.git.errors import GitError, Unsupported
from submilli.stdlib.git.folder import Folder
from submilli.stdlib.git.formats import EXECUTABLE, FILE, LINK, Content
from submilli.stdlib.git.index import Entry, Index, stamp_of
from submilli.stdlib.git.names import quoted, to_bytes, to_text
from submilli.stdlib.git.trees import BYTES_PER_FILE, Files, Version, file_mode
from submilli.stdlib.ignore import IgnoreFile
from submilli.vfs import Reader
from submilli.vfs.disk import Status
from submilli.vfs.reader import BLOCK_SIZE

EVERYTHING = frozenset({""})
_PERMISSIONS = {FILE: 0o666, EXECUTABLE: 0o777}
_UNDO_BYTES = 500
_PARSED_RULES_GROWTH = 4

_Rules = tuple[tuple[str, IgnoreFile], ...]
"""Ignore files, innermost first, each with the directory that its patterns start from."""


class Found(NamedTuple):
    """A file on the disk. A repository inside this one is a single path that ends in `/`."""

    mode: int
    stamp: bytes
    size: int


class Worktree:
    def __init__(self, folder: Folder, database: Database) -> None:
        self._folder = folder
        self._budget = folder.budget
        self._database = database
        self._objects = database.objects
        self._tracks_executable_bit = database.config.tracks_executable_bit
        self.index = Index(database.folder)

    # Looking

    def survey(self, scope: Set[str] = EVERYTHING, *, ignored: bool = False) -> dict[str, Found]:
        """The files at and below the paths in `scope`: the tracked, and those not ignored."""
        tracked = self.index.entries
        tracked_directories = names.directories_of(tracked)
        on_the_way = names.directories_of(scope)
        found = {}
        # `rules` is None below an ignored directory, where only tracked files count.
        pending: list[tuple[str, _Rules | None, bool]] = [
            ("", () if ignored else self._rules(self._database.folder, "info/exclude", ""), False)
        ]
        while pending:
            above, rules, in_scope = pending.pop()
            names.require_depth(above.count("/"))
            in_scope = in_scope or above[:-1] in scope
            if rules is not None and not ignored:
                rules = self._rules(self._folder, above + ".gitignore", above) + rules
            for name, status in self._folder.scan(above):
                path = above + name
                if name == ".git" or not (in_scope or path in scope or path in on_the_way):
                    continue
                if stat.S_ISDIR(status.st_mode):
                    is_hidden = _is_ignored(rules, path, True)
                    if is_hidden and path not in tracked_directories:
                        continue
                    self._budget.hold(BYTES_PER_FILE + len(path))
                    if path not in tracked_directories and self._folder.stat(path + "/.git"):
                        found[path + "/"] = Found(0, b"", 0)
                    else:
                        pending.append((path + "/", None if is_hidden else rules, in_scope))
                elif (
                    _is_file(status)
                    and (in_scope or path in scope)
                    and (path in tracked or not _is_ignored(rules, path, False))
                ):
                    self._budget.hold(BYTES_PER_FILE + len(path))
                    found[path] = self._describe(path, status)
        return found

    def _rules(self, folder: Folder, path: str, above: str) -> _Rules:
        status = folder.stat(path)
        if status is None or not stat.S_ISREG(status.st_mode):
            return ()
        self._budget.hold(_PARSED_RULES_GROWTH * status.st_size)
        return ((above, IgnoreFile(self._budget.meter, to_text(folder.read_bytes(path)))),)

    def _describe(self, path: str, status: Status) -> Found:
        mode = file_mode(path, status.st_mode)
        if mode != LINK and not self._tracks_executable_bit:
            entry = self.index.entries.get(path)
            mode = entry.version.mode if entry and entry.version.mode != LINK else FILE
        return Found(mode, stamp_of(status), status.st_size)

    def matches(self, path: str, entry: Entry, found: Found) -> bool:
        if found.mode != entry.version.mode:
            return False
        if found.stamp == entry.stamp:
            return True
        if entry.size not in (0, found.size % 2**32):  # Git clears the size of a doubtful entry.
            return False
        return self.version(path, found) == entry.version

    def version(self, path: str, found: Found) -> Version:
        return Version(found.mode, self.content(path, found.mode).identify(self._budget))

    def content(self, path: str, mode: int) -> Content:
        if mode == LINK:
            return Content.of("blob", to_bytes(self._folder.read_link(path)))
        reader = self._folder.reader(path)
        return Content("blob", reader.size, _blocks(reader))

    # Changing

    def stage(self, scope: Set[str]) -> None:
        entries = self.index.entries
        found = self.survey(scope)
        self._budget.work(len(entries) // 4)
        gone = [path for path in entries if path not in found and _is_within(path, scope)]
        for path in found:
            if path.endswith("/"):
                raise Unsupported(f"a submodule (another repository) at {quoted(path)}")
        matched = {*found, *gone}
        if idle := scope - matched - names.directories_of(matched) - EVERYTHING:
            raise GitError(f"{quoted(min(idle))} matches no file that is tracked or not ignored")
        for path in gone:
            if not entries[path].is_assumed_unchanged:
                del entries[path]
        for directory in names.directories_of(found):  # Where a file has become a directory.
            entries.pop(directory, None)
        for path, file in found.items():
            self._stage_file(path, file)
        self.index.conflicts -= matched
        names.require_distinct(entries)
        self._verify_stamps()
        self.index.save()

    def _stage_file(self, path: str, found: Found) -> None:
        entry = self.index.entries.get(path)
        if entry is None:
            names.repository_path(path)
        elif entry.is_assumed_unchanged or (
            not entry.flags and (entry.version.mode, entry.stamp) == (found.mode, found.stamp)
        ):
            return
        version = self.version(path, found)
        self._objects.store(version.id, self.content(path, found.mode))
        self.index.entries[path] = Entry(version, found.stamp)

    def _verify_stamps(self) -> None:
        """Settle the entries that were too fresh to trust, or each `status` would read them."""
        entries = self.index.entries
        if doubtful := {path for path, entry in entries.items() if entry.is_unverified}:
            for path, found in self.survey(doubtful).items():
                if path in doubtful and self.matches(path, entries[path], found):
                    entries[path] = entries[path]._replace(stamp=found.stamp)

    def check_out(self, files: Files) -> None:
        """Make a clean working tree, and the index, hold `files`."""
        names.require_distinct(files)
        entries, changes = self.index.entries, self._folder.changes
        outgoing = [path for path, entry in entries.items() if files.get(path) != entry.version]
        for path in outgoing:
            self._budget.hold(_UNDO_BYTES + 2 * len(path))
            changes.remove(path)
            del entries[path]
        emptied = names.directories_of(outgoing) - names.directories_of(files)
        for directory in sorted(emptied, reverse=True):
            changes.prune(directory)
        for path, version in files.items():
            if path not in entries:
                self._budget.hold(BYTES_PER_FILE + _UNDO_BYTES + len(path))
                entries[path] = Entry(version, self._create(path, version))
        self._verify_stamps()
        self.index.save()

    def _create(self, path: str, version: Version) -> bytes:
        folder, content = self._folder, self._objects.content(version.id, "blob")
        if folder.stat(path):
            self._remove_empty_directories(path)
        if version.mode == LINK:
            folder.changes.symlink(path, to_text(content.whole(self._budget)))
        else:
            folder.write_stream(path, content.chunks, _PERMISSIONS[version.mode], content.size)
        status = folder.stat(path)
        if status is None:
            raise GitError(f"{quoted(path)} was removed while it was being checked out")
        return stamp_of(status)

    def _remove_empty_directories(self, top: str) -> None:
        """Git does not count them, so a clean tree may have some where a file is to go."""
        directories = [top]
        for directory in directories:
            directories += [f"{directory}/{name}" for name, _ in self._folder.scan(directory)]
        for directory in reversed(directories):
            self._folder.changes.prune(directory)


def _is_file(status: Status) -> bool:
    return stat.S_ISREG(status.st_mode) or stat.S_ISLNK(status.st_mode)


def _is_within(path: str, scope: Set[str]) -> bool:
    return "" in scope or path in scope or not scope.isdisjoint(names.parents_of(path))


def _is_ignored(rules: _Rules | None, path: str, is_directory: bool) -> bool:
    if rules is None:
        return True
    for above, file in rules:
        if (verdict := file.verdict(path[len(above) :], is_directory)) is not None:
            return verdict
    return False


def _blocks(reader: Reader) -> Iterator[bytes]:
    with reader:
        yield from map(bytes, reader.chunks(BLOCK_SIZE))
