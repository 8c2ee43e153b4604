"""Compiled patterns. A run pays to compile each, whether or not the process already has it."""

from __future__ import annotations

from functools import lru_cache
from typing import TYPE_CHECKING

from submilli.lang.builtins.regexp.parser import FLAGS, MAX_NESTING, Parser
from submilli.lang.builtins.regexp.pieces import GUARD, MAX_SIZE, PatternError, Writer
from submilli.lang.utf16 import to_units
from submilli.lang.values import errors
from submilli.lang.values.model import Counted

if TYPE_CHECKING:
    from regex import Pattern

    from submilli.lang.values.run import Run

SCRATCH_BYTES = 1 << 18
"""Backtracking space that a match may use without asking the meter."""
WINDOW = 256

_SHORT_TEXT, _LONG_TEXT = 2048, 200_000
_SHARED_SOURCE, _SHARED_SIZE = 1000, 1 << 16
_KEPT_PER_RUN = 2 * MAX_SIZE
_PARSER_FRAMES = 4 * MAX_NESTING + 20


class Program(Counted):
    """A pattern with its flags. Shared between runs and threads."""

    __slots__ = (
        "_by_line",
        "_engines",
        "_frames",
        "attempt",
        "engine",
        "fixed",
        "flags",
        "forgotten",
        "group_count",
        "irregular",
        "moves",
        "names",
        "nullable",
        "peeks",
        "shallow_length",
        "simple_length",
        "size",
        "source",
        "stack",
        "sticky",
        "unicode",
    )

    outlives_runs = True

    def __init__(self, source: str, flags: str, by_line: bool = False) -> None:
        """Reads the pattern. `prepare` must follow."""
        writer = Writer(flags, by_line=by_line)
        parser = Parser(source, writer)
        pattern = parser.parse()
        self.source = source
        self.flags = "".join(sorted(flags))
        self.unicode = "u" in flags
        self.sticky = "y" in flags
        self.moves = self.sticky or "g" in flags
        """Whether it starts at `lastIndex`."""
        self.fixed = self.sticky or pattern.anchored
        """Whether a match can start at one place only."""
        self.nullable = pattern.nullable
        self.group_count = parser.group_count
        self.names = parser.names
        self.peeks = writer.peeks
        self.forgotten = writer.forgotten
        self.irregular = bool(writer.forgotten or writer.checks)
        """Whether the engine's groups are other than the program's."""
        self.size = pattern.size + 2000
        # A lone loop fails in one unbroken stretch, which takes no room to remember.
        self.stack = max(pattern.stack - GUARD, 0.001) * (1 + parser.group_count // 8)
        self.shallow_length = min(int(SCRATCH_BYTES / self.stack), _LONG_TEXT)
        """The longest text for `engine` whose backtracking is sure to fit the scratch space."""
        simple = not (self.group_count or self.irregular or self.nullable or self.sticky)
        self.simple_length = min(self.shallow_length, _SHORT_TEXT) if simple else -1
        """The longest text that the engine may cut up by itself."""
        self._by_line = by_line
        self._frames = 60 + 16 * parser.deepest
        self._engines: dict[tuple[bool, bool], Pattern[str]] = {}

    def prepare(self, run: Run) -> None:
        self.engine = self.engine_for(run, 0)
        self.attempt = self.engine.match if self.sticky else self.engine.search

    def engine_for(self, run: Run, length: int, windowed: bool = False) -> Pattern[str]:
        """For a text of `length`. Windowed, it skips to a match that starts within `WINDOW`."""
        key = (length > _LONG_TEXT, windowed)
        engine = self._engines.get(key)
        if engine is None:
            engine = self._engines[key] = run.stack.nest(self._frames, self._compile, *key)
        return engine

    def _compile(self, strided: bool, windowed: bool) -> Pattern[str]:
        writer = Writer(self.flags, by_line=self._by_line, strided=strided)
        text = writer.finish(Parser(self.source, writer).parse())
        if windowed:
            text = f"(?s:.){{0,{WINDOW - 1}}}?(?={text})"
        elif self.fixed:
            # Or the engine would first search the whole text for a literal that a match needs.
            text = f"(?:{text}|(?!))" if self.sticky else rf"\A(?:{text}|(?!))"
        return _compile(text)

    def footprint(self) -> int:
        return self.size


_unpurged = 0


def _compile(text: str) -> Pattern[str]:
    import regex

    global _unpurged
    _unpurged += 200 + len(text)
    if _unpurged > MAX_SIZE:  # It keeps the text of every pattern, also of those it does not cache.
        _unpurged = 0
        regex.purge()
    return regex.compile(text, regex.V0, cache_pattern=False)


def _flags_error(flags: str) -> str | None:
    if len(flags) <= len(FLAGS) and len(set(flags).intersection(FLAGS)) == len(flags):
        return None
    listed = errors.shorten(flags)
    return f"Invalid regular expression flags '{listed}': use each of {FLAGS} at most once"


def _pattern_error(source: str, flags: str, reason: PatternError) -> str:
    return f"Invalid regular expression: /{errors.shorten(source, 200)}/{flags}: {reason}"


def syntax_error(source: str, flags: str) -> str | None:
    """What is wrong with a literal."""
    problem = _flags_error(flags)
    if problem is None:
        try:
            _read(to_units(source), flags, False)
        except PatternError as reason:
            return _pattern_error(source, flags, reason)
    return problem


class _TooBigToShare(Exception):
    pass


@lru_cache(maxsize=256)
def _read_shared(source: str, flags: str, by_line: bool) -> Program:
    program = Program(source, flags, by_line)
    if program.size > _SHARED_SIZE:
        raise _TooBigToShare
    return program


def _read(source: str, flags: str, by_line: bool) -> Program:
    if len(source) <= _SHARED_SOURCE:
        try:
            return _read_shared(source, flags, by_line)
        except _TooBigToShare:
            pass
    return Program(source, flags, by_line)


class _Compiled:
    """What one run has lately paid for, so that `new RegExp` in a loop stays cheap."""

    def __init__(self) -> None:
        self.programs: dict[tuple[str, str, bool], Program] = {}
        self.size = 0

    def keep(self, key: tuple[str, str, bool], program: Program) -> None:
        if self.size > _KEPT_PER_RUN:
            self.programs.clear()
            self.size = 0
        self.programs[key] = program
        self.size += program.size + 2 * len(program.source)


def compile_pattern(run: Run, source: str, flags: str, by_line: bool = False) -> Program:
    meter = run.meter
    meter.spend(4 + (len(source) + len(flags) >> 5))
    compiled = run.cache(_Compiled)
    key = (source, flags, by_line)
    program = compiled.programs.get(key)
    if program is not None:
        return program
    if problem := _flags_error(flags):
        raise errors.syntax_error(problem)
    meter.spend(500 + 60 * min(len(source), MAX_SIZE // 8))
    try:
        program = run.stack.nest(_PARSER_FRAMES, _read, *key)
    except PatternError as reason:
        raise errors.syntax_error(_pattern_error(source, flags, reason)) from None
    meter.spend(program.size >> 3)
    meter.allocate(program.size)
    program.prepare(run)
    compiled.keep(key, program)
    return program
