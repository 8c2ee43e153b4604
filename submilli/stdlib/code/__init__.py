"""`submilli:code`: the tools of a coding agent, over the capabilities of `submilli:fs`."""

from pathlib import Path

from submilli.lang.builtins.text import guest_text
from submilli.lang.values.errors import Thrown, error
from submilli.lang.values.model import Value
from submilli.stdlib.code import anchors, edits, listings, patches, search, sources
from submilli.stdlib.code.requests import BadRequest, require_text, whole_number
from submilli.stdlib.context import SessionRun
from submilli.stdlib.fs.access import explain
from submilli.stdlib.globs import BadGlob
from submilli.stdlib.module import Module
from submilli.vfs import FileError

MAX_DIFF_LINES = 1_000_000

module = Module("submilli:code", Path(__file__).with_name("code.d.ts"))
module.translates(FileError)(explain)


@module.translates(BadGlob)
@module.translates(BadRequest)
def _refuse(run: SessionRun, function: str, failure: Exception) -> Thrown:
    return error(f"{function}: {failure}")


module.function("search")(search.search)
module.function("glob")(listings.glob)
module.function("tree")(listings.tree)


@module.function("read")
def read(run: SessionRun, path: str, offset: float = 1.0, limit: float = 200.0) -> dict[str, Value]:
    first = whole_number("offset", offset, 1)
    end = first + whole_number("limit", limit, 1)
    with sources.locate(run, path) as place, place.reader() as reader:
        sources.require_readable_size(reader)
        lines, total = sources.select_lines(run.meter, reader, range(first, end))
    return {
        "path": guest_text(run.meter, place.path),
        "lines": sources.numbered(run.meter, lines, list(lines)),
        "truncated": total >= end,
    }


@module.function("edit")
def edit(
    run: SessionRun, path: str, old: str, new: str, every: bool = False, near_line: float = 0.0
) -> dict[str, Value]:
    require_text(run.meter, oldString=old, newString=new)
    near = whole_number("nearLine", near_line, 0)
    if not old:
        raise BadRequest("oldString is empty; use insertAt to add text")
    if every and near:
        raise BadRequest("pass replaceAll or nearLine, not both")
    return edits.rewrite(
        run, path, lambda source: anchors.replace(run.meter, source, old, new, every, near)
    )


@module.function("insertAt")
def insert_at(run: SessionRun, path: str, line: float, text: str) -> dict[str, Value]:
    require_text(run.meter, text=text)
    return edits.rewrite(run, path, lambda source: anchors.insert(run.meter, source, line, text))


@module.function("applyPatch")
def apply_patch(run: SessionRun, path: str, patch: str) -> dict[str, Value]:
    require_text(run.meter, patch=patch)
    hunks = patches.parse(run.meter, patch)
    return edits.rewrite(run, path, lambda source: patches.apply(run.meter, source, hunks))


@module.function("diffText")
def diff_text(run: SessionRun, a: str, b: str) -> str:
    run.meter.scan(len(a) + len(b))
    if sources.count_lines(a) + sources.count_lines(b) > MAX_DIFF_LINES:
        raise BadRequest(f"the two sides have more than {MAX_DIFF_LINES} lines together")
    return edits.unified_diff(run.meter, a, b)


@module.function("diffFiles")
def diff_files(run: SessionRun, a: str, b: str) -> str:
    with sources.locate(run, a) as first, sources.locate(run, b) as second:
        old = sources.whole_text(run.meter, first)
        new = sources.whole_text(run.meter, second)
    return diff_text(run, old, new)
