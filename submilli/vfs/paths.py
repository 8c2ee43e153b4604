"""Guest paths as text. Nothing here touches the disk."""

import os

from submilli.vfs.errors import FileError

MAX_PATH_LENGTH = 4096
# Keeps every tree that a program can build within reach of the tools that must clean it up.
MAX_DEPTH = 256

_RESERVED_PREFIX = ".git-submilli-"
# Unfinished writes take a protected name: no program can forge one or move it away.
_SCRATCH_PREFIX = _RESERVED_PREFIX + "tmp-"
_IGNORED_BY_HFS = dict.fromkeys(
    [*range(0x200C, 0x2010), *range(0x202A, 0x202F), *range(0x206A, 0x2070), 0xFEFF]
)


def normalize(path: str, cwd: str = "/") -> str:
    """The absolute form of `path`, with `.`, `..` and spare slashes resolved as text."""
    if len(path) > MAX_PATH_LENGTH:
        raise FileError(f"a path may have at most {MAX_PATH_LENGTH} characters")
    if "\0" in path:
        raise FileError("a path cannot contain a NUL character")
    parts = [] if path.startswith("/") else split(cwd)
    for part in path.split("/"):
        if part == "..":
            if not parts:
                raise FileError(f"{path} climbs above the root directory")
            parts.pop()
        elif part not in ("", "."):
            parts.append(part)
    return "/" + "/".join(parts)


def split(path: str) -> list[str]:
    return [part for part in path.split("/") if part]


def join(directory: str, *names: str) -> str:
    return "/".join((directory.rstrip("/"), *names)) or "/"


def parent(path: str) -> str:
    return path.rpartition("/")[0] or "/"


def is_within(path: str, directory: str) -> bool:
    """Whether `path` is `directory` or lies below it."""
    return directory in ("/", path) or path.startswith(directory + "/")


def is_protected(name: str) -> bool:
    """Whether some filesystem would take `name` for Git's own directory."""
    folded = name.translate(_IGNORED_BY_HFS).casefold()
    return folded.rstrip(". ") in (".git", "git~1") or folded.startswith(_RESERVED_PREFIX)


def scratch_name() -> str:
    return _SCRATCH_PREFIX + os.urandom(8).hex()


def is_scratch(name: str) -> bool:
    """Whether `name` belongs to an unfinished change. Listings and measurements pass it over."""
    return name.startswith(_SCRATCH_PREFIX)
