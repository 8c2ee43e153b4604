"""Path patterns, as `code` and ignore files write them. Matching never backtracks far."""

import re
from collections.abc import Callable

from submilli.lang.values.meter import Meter
from submilli.lang.values.model import Counted

MAX_PATTERN_LENGTH = 1024
MAX_ALTERNATIVES = 256
_MAX_BRACES = 16

_LITERAL_HEAD = re.compile(r"[^*?[\\{]*")
_LITERAL_TAIL_REVERSED = re.compile(r"[^*?\]\\}/]*")
_FUEL_PER_REGEX_CHARACTER = 30
_BYTES_PER_REGEX_CHARACTER = 20


class BadGlob(Exception):
    pass


class Glob(Counted):
    """Compiled only once a path has its literal start and end, which few paths do."""

    __slots__ = ("_matcher", "_meter", "_size", "head", "pattern", "tail")

    def __init__(self, meter: Meter, pattern: str) -> None:
        meter.spend(20 + len(pattern))
        self._size = 400 + 3 * len(pattern)
        meter.allocate(self._size)
        self._meter = meter
        self._matcher: Callable[[str], object] | None = None
        self.pattern = pattern
        self.head = literal_head(pattern)
        self.tail = _leading(_LITERAL_TAIL_REVERSED, pattern[::-1])[::-1]

    def footprint(self) -> int:
        return self._size

    def matches(self, path: str) -> bool:
        if not (path.endswith(self.tail) and path.startswith(self.head)):
            return False
        if self.head == self.pattern:
            return path == self.pattern
        self._meter.spend(8 + len(path) + len(path) * len(self.pattern) // 16)
        if self._matcher is None:
            self._matcher = self._compile()
        return self._matcher(path) is not None

    def _compile(self) -> Callable[[str], object]:
        from wcmatch import glob

        flags = glob.GLOBSTAR | glob.DOTGLOB | glob.CASE | glob.FORCEUNIX
        self._meter.spend(500 + 30 * len(self.pattern))
        source = "|".join(glob.translate(self.pattern, flags=flags)[0])
        self._meter.spend(_FUEL_PER_REGEX_CHARACTER * len(source))
        self._meter.allocate(_BYTES_PER_REGEX_CHARACTER * len(source))
        self._size += _BYTES_PER_REGEX_CHARACTER * len(source)
        return re.compile(source).match


def literal_head(pattern: str) -> str:
    """What stands before the first character that has a meaning."""
    return _leading(_LITERAL_HEAD, pattern)


def _leading(run: re.Pattern[str], text: str) -> str:
    match = run.match(text)
    assert match is not None
    return match[0]


def alternatives(meter: Meter, pattern: str) -> list[Glob]:
    """One glob for each way to choose among the `{a,b}` of `pattern`."""
    if len(pattern) > MAX_PATTERN_LENGTH:
        raise BadGlob(f"a glob may have at most {MAX_PATTERN_LENGTH} characters")
    if "{" not in pattern:
        return [Glob(meter, pattern)]
    if pattern.count("{") > _MAX_BRACES:
        raise BadGlob(f"a glob may have at most {_MAX_BRACES} pairs of braces")
    import bracex

    meter.spend(500 + 20 * len(pattern) * pattern.count("{"))
    try:
        choices = bracex.iexpand(pattern, keep_escapes=True, limit=MAX_ALTERNATIVES)
        return [Glob(meter, choice) for choice in choices]
    except bracex.ExpansionLimitException:
        raise BadGlob(f"the braces of a glob may give at most {MAX_ALTERNATIVES} choices") from None


def any_matches(meter: Meter, globs: list[Glob], path: str) -> bool:
    meter.spend(3 * len(globs))
    return any(glob.matches(path) for glob in globs)
