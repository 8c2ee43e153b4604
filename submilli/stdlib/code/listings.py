"""`glob` and `tree`."""

import math
from itertools import islice

from submilli.lang.builtins.text import guest_text
from submilli.lang.values.meter import Meter
from submilli.lang.values.model import Value
from submilli.stdlib import globs
from submilli.stdlib.code.requests import MAX_RESULTS, require_text, valid_text, whole_number
from submilli.stdlib.code.walk import Walk, locate_start
from submilli.stdlib.context import SessionRun
from submilli.stdlib.fs.access import FileAccess
from submilli.vfs import Entry

_Found = tuple[str, int, Entry]  # A path and its depth.


def tree(run: SessionRun, path: str, depth: float = 3.0) -> dict[str, Value]:
    require_text(run.meter, path=path)
    deepest = whole_number("depth", depth, 0)
    with (
        locate_start(run, FileAccess(run).resolve(path, "fs.list")) as start,
        Walk(run, start, lambda _, depth: depth < deepest) as walk,
    ):
        start.require("directory")
        visits = islice(walk, MAX_RESULTS + 1 if deepest else 0)
        return _listing(run.meter, [(visit.path, visit.depth, visit.entry) for visit in visits])


def glob(run: SessionRun, pattern: str) -> dict[str, Value]:
    meter = run.meter
    require_text(meter, pattern=pattern)
    directory = globs.literal_head(pattern).rpartition("/")[0]
    rest = pattern[len(directory) :].removeprefix("/")
    choices = globs.alternatives(meter, valid_text(meter, "pattern", rest))
    deepest = max(map(_reach, choices), default=0)

    def enters(relative: str, depth: int) -> bool:
        meter.spend(3 * len(choices))
        prefix = relative + "/"
        return depth < deepest and any(
            prefix.startswith(choice.head) or choice.head.startswith(prefix) for choice in choices
        )

    with (
        locate_start(run, FileAccess(run).resolve("/" + directory, "fs.list")) as start,
        Walk(run, start, enters) as walk,
    ):
        found = [
            (visit.path, visit.path.count("/"), visit.entry)
            for visit in (walk if start.kind == "directory" else ())
            if visit.entry.kind == "file" and globs.any_matches(meter, choices, visit.relative)
        ]
    found.sort(key=lambda each: -each[2].modified_at)  # Ties stay in order of path.
    return _listing(meter, found)


def _reach(choice: globs.Glob) -> float:
    """How many levels down a match can lie."""
    return math.inf if "**" in choice.pattern else choice.pattern.count("/") + 1


def _listing(meter: Meter, found: list[_Found]) -> dict[str, Value]:
    entries: list[Value] = []
    meter.new_array(min(len(found), MAX_RESULTS))
    for path, depth, entry in found[:MAX_RESULTS]:
        meter.spend(10)
        meter.new_object(4)
        entries.append(
            {
                "path": guest_text(meter, path),
                "kind": entry.kind,
                "depth": float(depth),
                "modifiedAt": float(entry.modified_at),
            }
        )
    return {"entries": entries, "truncated": len(found) > MAX_RESULTS}
