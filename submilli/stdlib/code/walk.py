"""The traversal of `search`, `glob` and `tree`: by path, without what is hidden or ignored."""

from collections.abc import Callable, Iterator
from typing import NamedTuple, Self

from submilli.lang.values.model import Counted
from submilli.stdlib.code.requests import BadRequest
from submilli.stdlib.context import SessionRun
from submilli.stdlib.fs.access import FileAccess
from submilli.stdlib.ignore import IgnoreFile
from submilli.vfs import Entry, FileError, Place, Reader, paths
from submilli.vfs.directories import Directory
from submilli.vfs.place import refuse_deep

MAX_VISITS = 20_000
_IGNORE_FILES = (".ignore", ".gitignore")  # Any verdict of the first kind beats the second.


class Visit(NamedTuple):
    path: str
    relative: str
    depth: int
    entry: Entry
    directory: Directory


class _Rules(NamedTuple):
    rank: int
    prefix_length: int  # Of the path of the ignore file's directory, with a slash.
    file: IgnoreFile


class _Level(NamedTuple):
    prefix: str
    directory: Directory
    rules: list[_Rules]  # The one that decides comes first.
    # An entry under its name, and a directory's contents under the name and a slash.
    steps: Iterator[tuple[str, Entry]]


def locate_start(run: SessionRun, path: str) -> Place:
    """`path` is resolved already."""
    return FileAccess(run).locate("fs.list", path, follow=True, links=False, recursive=True)


class Walk(Counted):
    """Asks `fs.list` for each directory, `fs.stat` for each entry, `fs.read` for ignore files.

    `enters` is given each directory's relative path and depth, and says whether to go in.
    """

    __slots__ = ("_enters", "_levels", "_run", "_start")

    def __init__(self, run: SessionRun, start: Place, enters: Callable[[str, int], bool]) -> None:
        self._run = run
        self._start = start
        self._enters = enters
        self._levels: list[_Level] = []

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        for level in self._levels:
            level.directory.close()

    def __iter__(self) -> Iterator[Visit]:
        run, levels = self._run, self._levels
        rules = self._rules_above()
        self._push(self._start.real_path, Directory(self._start), rules)
        top_length = len(levels[0].prefix)
        visits = 0
        while levels:
            prefix, directory, rules, steps = levels[-1]
            depth = len(levels)
            for key, entry in steps:
                path = prefix + entry.name
                if key != entry.name:
                    if self._enters(path[top_length:], depth) and self._descend(path, rules):
                        break
                    continue
                visits += 1
                if visits > MAX_VISITS:
                    raise BadRequest(
                        f"{self._start.path} holds more than {MAX_VISITS} entries; "
                        "start from a directory further down"
                    )
                run.check("fs.stat", path=path, recursive=True)
                yield Visit(path, path[top_length:], depth, entry, directory)
            else:
                levels.pop().directory.close()

    def _descend(self, path: str, rules: list[_Rules]) -> bool:
        """False for a directory that is unreadable, or gone since it was listed."""
        refuse_deep(path, len(self._levels))
        self._run.check("fs.list", path=path, recursive=True)
        try:
            directory = Directory.at(self._start.layout, path, self._start.costs)
        except FileError:
            return False
        self._push(path, directory, rules)
        return True

    def _push(self, path: str, directory: Directory, rules: list[_Rules]) -> None:
        prefix = path.rstrip("/") + "/"
        self._levels.append(_Level(prefix, directory, rules, iter(())))  # So that it gets closed.
        entries = directory.entries()
        self._run.meter.spend(30 * len(entries))
        for entry in entries:
            if entry.name in _IGNORE_FILES and entry.kind == "file":
                self._run.check("fs.read", path=prefix + entry.name, recursive=True)
                rules = self._with_rules(rules, prefix, entry.name, directory.reader(entry.name))
        steps = []
        for entry in entries:
            is_directory = entry.kind == "directory"
            if entry.name[0] == "." or (
                rules and _ignores(rules, prefix + entry.name, is_directory)
            ):
                continue
            steps.append((entry.name, entry))
            if is_directory:
                steps.append((entry.name + "/", entry))
        self._levels[-1] = _Level(prefix, directory, rules, iter(sorted(steps)))

    def _rules_above(self) -> list[_Rules]:
        rules: list[_Rules] = []
        prefix = "/"
        for below in paths.split(self._start.real_path):
            for name in _IGNORE_FILES:
                with Place(self._start.layout, prefix + name, self._start.costs) as place:
                    if place.kind == "file" and self._run.permits(
                        "fs.read", path=place.real_path, recursive=True
                    ):
                        rules = self._with_rules(rules, prefix, name, place.reader())
            prefix += below + "/"
        return rules

    def _with_rules(
        self, rules: list[_Rules], prefix: str, name: str, reader: Reader
    ) -> list[_Rules]:
        with reader:
            text = reader.read(0, reader.size).decode(errors="surrogateescape")
        added = _Rules(_IGNORE_FILES.index(name), len(prefix), IgnoreFile(self._run.meter, text))
        return sorted([added, *rules], key=lambda each: each.rank)


def _ignores(rules: list[_Rules], path: str, is_directory: bool) -> bool:
    for _, prefix_length, file in rules:
        verdict = file.verdict(path[prefix_length:], is_directory)
        if verdict is not None:
            return verdict
    return False
