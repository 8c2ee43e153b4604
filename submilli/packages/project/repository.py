"""Where a Package's source comes from: a Git repository, and a commit of it."""

from __future__ import annotations

import os
import re
from pathlib import Path

from attrs import frozen

from submilli.errors import PackageError

GITHUB = "github.com"

_OWNER_AND_NAME = r"([A-Za-z0-9-]+)/(?!\.\.?(?:/|$))([\w.-]+?)(?:\.git)?/?"
_ON_GITHUB = re.compile(rf"(?ai)(?:https?://)?(?:www\.)?github\.com/{_OWNER_AND_NAME}")
_LOCAL = re.compile(r"/|\.\.?(?:/|@|$)")


@frozen
class Repository:
    """`address` is an HTTPS URL or an absolute path. `written` is how the user gave it."""

    address: str
    written: str

    @property
    def is_local(self) -> bool:
        return not self.address.startswith("https://")

    @property
    def github_owner(self) -> str | None:
        found = _ON_GITHUB.fullmatch(self.address)
        return found[1] if found else None

    def __str__(self) -> str:
        return (
            self.written if self.is_local else self.address[len("https://") :].removesuffix(".git")
        )


@frozen
class Pin:
    repository: Repository
    commit: str

    def __str__(self) -> str:
        return f"{self.repository} at {self.commit[:12]}"


def github_repository(text: str) -> Repository | None:
    found = _ON_GITHUB.fullmatch(text)
    return found and Repository(f"https://{GITHUB}/{found[1]}/{found[2]}.git", text)


def any_repository(text: str, base: Path | None) -> Repository:
    """An HTTPS URL, or a path from `base`. Without a `base`, paths are refused."""
    if _LOCAL.match(text):
        if base is None:
            raise PackageError("only the root project may depend on a local repository")
        return Repository(os.path.normpath(base / text), text)
    from submilli.stdlib.git.errors import GitError
    from submilli.stdlib.git.names import remote_url

    try:
        url = remote_url(text).href.rstrip("/")
    except GitError:  # The text is not repeated, since it may hold a token.
        raise PackageError(
            "a repository is an https:// URL with no user, password or query, "
            "or a path that starts with ./, ../ or /"
        ) from None
    return github_repository(url) or Repository(url, text)


def parse_target(text: str) -> tuple[Repository, str | None]:
    """`repo[@ref]`, as `install` takes it."""
    if _LOCAL.match(text):
        place, at, ref = text.rpartition("@")
        if not at or os.path.isdir(text) or not os.path.isdir(place):
            return any_repository(text, Path.cwd()), None
        return any_repository(place, Path.cwd()), ref or None
    path = re.search(r"(?<![:/])/", text)  # An `@` before it would end a user's name.
    at_sign = text.find("@", path.start()) if path else -1
    place, ref = (text, "") if at_sign < 0 else (text[:at_sign], text[at_sign + 1 :])
    if re.fullmatch(_OWNER_AND_NAME, place):
        place = f"{GITHUB}/{place}"
    elif re.match(r"[\w-]+(\.[\w-]+)+(:\d+)?/", place):
        place = f"https://{place}"
    return github_repository(place) or any_repository(place, None), ref or None
