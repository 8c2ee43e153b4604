"""Ignore files, for `code` and `git`: https://git-scm.com/docs/gitignore#_pattern_format"""

from typing import NamedTuple

from submilli.lang.values.meter import ITEM_BYTES, STRING_BYTES, Meter
from submilli.lang.values.model import Counted
from submilli.stdlib.globs import MAX_PATTERN_LENGTH, Glob


class _Rule(NamedTuple):
    glob: Glob
    ignores: bool
    anchored: bool
    directories_only: bool


class IgnoreFile(Counted):
    __slots__ = ("_meter", "_rules")

    def __init__(self, meter: Meter, text: str) -> None:
        count = text.count("\n") + 1
        meter.spend(4 * count + len(text) // 64)
        meter.allocate(count * (STRING_BYTES + ITEM_BYTES) + len(text))
        self._meter = meter
        self._rules: list[_Rule] = []  # The last rule that matches decides, so it comes first.
        for line in reversed(text.removeprefix("\ufeff").split("\n")):
            if rule := _parse(meter, line.removesuffix("\r")):
                self._rules.append(rule)

    def verdict(self, path: str, is_directory: bool) -> bool | None:
        """Whether `path`, relative to the file's directory, is ignored. `None` if no rule says."""
        self._meter.spend(2 + len(self._rules))
        name = path.rpartition("/")[2]
        for glob, ignores, anchored, directories_only in self._rules:
            if (
                name.endswith(glob.tail)
                and (is_directory or not directories_only)
                and glob.matches(path if anchored else name)
            ):
                return ignores
        return None


def _parse(meter: Meter, line: str) -> _Rule | None:
    if line.startswith("#") or len(line) > MAX_PATTERN_LENGTH:
        return None
    pattern = line.rstrip(" ")
    if (len(pattern) - len(pattern.rstrip("\\"))) % 2:
        if pattern == line:
            return None  # A backslash with nothing to escape never matches.
        pattern += " "
    ignores = not pattern.startswith("!")
    directories_only = pattern.endswith("/")
    pattern = pattern.removeprefix("!").removesuffix("/")
    anchored = "/" in pattern
    pattern = pattern.removeprefix("/")
    return _Rule(Glob(meter, pattern), ignores, anchored, directories_only) if pattern else None
