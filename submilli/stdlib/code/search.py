"""`search`. A file is streamed once to find its hits, and again only to quote them."""

from collections.abc import Generator, Iterator
from contextlib import closing
from itertools import chain

from submilli.lang.builtins.regexp.lines import LineSearch
from submilli.lang.builtins.text import guest_text
from submilli.lang.values.errors import Thrown, describe
from submilli.lang.values.meter import Meter
from submilli.lang.values.model import Value
from submilli.stdlib import globs
from submilli.stdlib.code import sources
from submilli.stdlib.code.requests import (
    MAX_RESULTS,
    BadRequest,
    require_text,
    valid_text,
    whole_number,
)
from submilli.stdlib.code.walk import Walk, locate_start
from submilli.stdlib.context import SessionRun
from submilli.stdlib.fs.access import FileAccess
from submilli.vfs import Reader
from submilli.vfs.reader import BLOCK_SIZE

MAX_CONTEXT = 1000
_MODES = ("matches", "files", "counts")


def search(
    run: SessionRun, pattern: str, options: dict[str, Value] | None = None
) -> dict[str, Value]:
    meter = run.meter
    options = options or {}
    mode = options.get("mode", "matches")
    if mode not in _MODES:
        raise BadRequest(f'mode must be "matches", "files" or "counts", not {describe(mode)}')
    limit = whole_number("limit", options.get("limit", float(MAX_RESULTS)), 1, MAX_RESULTS)
    context = whole_number("context", options.get("context", 0.0), 0, MAX_CONTEXT)
    path = options.get("path", "")
    require_text(meter, pattern=pattern, path=path)
    finder = _compile(run, pattern, ignore_case=not options.get("caseSensitive", True))
    include, exclude = _globs(meter, options, "include"), _globs(meter, options, "exclude")

    results: list[Value] = []
    with closing(_files(run, path, include, exclude)) as files:
        for reader in files:
            wanted = limit + 1 - len(results) if mode == "matches" else 1
            hits, count = _hits(meter, finder, reader, wanted, counting=mode == "counts")
            if not count:
                continue
            meter.new_object(2)
            found = guest_text(meter, reader.path)
            if mode == "matches":
                results += _matches(meter, reader, found, hits, context)
            else:
                results.append(found if mode == "files" else {"path": found, "count": float(count)})
            if len(results) > limit:
                break
    arrays: dict[str, Value] = {name: results[:limit] if name == mode else [] for name in _MODES}
    return {**arrays, "truncated": len(results) > limit}


def _compile(run: SessionRun, pattern: str, *, ignore_case: bool) -> LineSearch:
    try:
        return LineSearch(run, pattern, ignore_case)
    except Thrown as thrown:
        raise BadRequest(thrown.value.message) from None


def _globs(meter: Meter, options: dict[str, Value], name: str) -> list[globs.Glob]:
    found: list[globs.Glob] = []
    for pattern in options.get(name, ()):
        relative = valid_text(meter, name, pattern).removeprefix("./").removeprefix("/")
        found += globs.alternatives(meter, relative)
    return found


def _files(
    run: SessionRun, path: str, include: list[globs.Glob], exclude: list[globs.Glob]
) -> Generator[Reader, None, None]:
    """Each file to search, open until the next is asked for."""
    meter = run.meter
    whole_trees = [glob for glob in exclude if glob.pattern.endswith("/**")]

    def enters(relative: str, _: int) -> bool:
        return not globs.any_matches(meter, whole_trees, relative + "/")

    with (
        locate_start(run, FileAccess(run).resolve(path, "fs.list")) as start,
        Walk(run, start, enters) as walk,
    ):
        if start.kind == "file":
            with sources.locate(run, path) as place, place.reader() as reader:
                yield reader
            return
        for found, relative, _, entry, directory in walk:
            if (
                entry.kind == "file"
                and not (include and not globs.any_matches(meter, include, relative))
                and not (exclude and globs.any_matches(meter, exclude, relative))
            ):
                run.check("fs.read", path=found, recursive=True)
                with directory.reader(entry.name) as reader:
                    yield reader


def _hits(
    meter: Meter, finder: LineSearch, reader: Reader, wanted: int, *, counting: bool
) -> tuple[list[int], int]:
    """The first `wanted` matching lines, and if `counting` the number of all. None if binary."""
    if reader.size > BLOCK_SIZE:
        if b"\0" in reader.read(0, BLOCK_SIZE):  # It may have no line ends to be cut at.
            return [], 0
        sources.require_readable_size(reader)
    hits: list[int] = []
    count, first, previous = 0, 1, ""
    try:
        for block in sources.blocks(meter, reader):
            if "\0" in block:
                return [], 0
            first, previous = first + previous.count("\n"), block
            if (counting or count < wanted) and (numbers := finder.matching_lines(block)):
                count += len(numbers)
                hits += [first + number for number in numbers[: wanted - len(hits)]]
    except sources.NotText:
        return [], 0
    return hits, count


def _matches(
    meter: Meter, reader: Reader, path: str, hits: list[int], context: int
) -> Iterator[Value]:
    meter.spend(len(hits) * (10 + context))
    spans = (range(hit - context, hit + context + 1) for hit in hits)
    lines, _ = sources.select_lines(meter, reader, sorted(set(chain.from_iterable(spans))))
    for hit in filter(lines.__contains__, hits):  # The file may have shrunk meanwhile.
        meter.new_object(5)
        yield {
            "path": path,
            "line": float(hit),
            "text": lines[hit],
            "before": sources.numbered(meter, lines, range(max(hit - context, 1), hit)),
            "after": sources.numbered(meter, lines, range(hit + 1, hit + context + 1)),
        }
