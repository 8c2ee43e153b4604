"""Reads one commit of a repository. Nothing in it is checked out, and nothing of it runs."""

from __future__ import annotations

import os
import re
from collections.abc import Callable
from contextlib import ExitStack, closing
from hashlib import sha256
from pathlib import Path

from submilli.errors import PackageError, SubmilliError
from submilli.home import home
from submilli.lang.unwind import Fatal
from submilli.lang.values.meter import Meter
from submilli.net import Client, Deadline, NetError, Network
from submilli.net.headers import basic_auth
from submilli.packages.project.files import ProjectFiles
from submilli.packages.project.repository import GITHUB, Pin, Repository
from submilli.stdlib.git import formats
from submilli.stdlib.git.budget import Budget
from submilli.stdlib.git.database import Database
from submilli.stdlib.git.errors import GitError
from submilli.stdlib.git.fetching import fetch_objects
from submilli.stdlib.git.folder import Folder
from submilli.stdlib.git.names import BRANCHES, remote_url
from submilli.stdlib.git.transport import Remote
from submilli.stdlib.git.trees import read_files
from submilli.suggestions import choices
from submilli.vfs import Filesystem

_SECONDS = 600
_MEMORY = 512 << 20
_SCRATCH_BYTES = 2 << 30
_FULL_ID = re.compile("[0-9a-fA-F]{40}")
_SHORT_ID = re.compile("[0-9a-f]{7,39}")
_MAX_REFS_LISTED = 20


class Snapshot(ProjectFiles):
    """The files of a commit."""

    def __init__(self, repository: Repository, database: Database, revision: str) -> None:
        commit = database.resolve(revision)
        self.pin = Pin(repository, commit.id)
        self._objects = database.objects
        self._files = read_files(database.objects, commit.tree, skip_submodules=True)

    def read(self, path: str) -> bytes | None:
        steps = path.split("/")
        for length in range(1, len(steps) + 1):
            version = self._files.get(above := "/".join(steps[:length]))
            if version and version.mode == formats.LINK:
                raise PackageError(
                    f"{above} in {self.pin} is a symlink, which is refused: commit the file itself"
                )
        return version and self._objects.read(version.id, "blob")

    def below(self, directory: str) -> list[str]:
        self.read(directory)  # Refuses a link.
        return sorted(path for path in self._files if path.startswith(f"{directory}/"))

    def digest(self) -> str:
        """Of the sorted paths and their contents, for which Git's own hashes stand."""
        rows = "".join(f"{path}\0{version.id}\0" for path, version in sorted(self._files.items()))
        return f"sha256:{sha256(rows.encode(errors='surrogateescape')).hexdigest()}"


def take_snapshot(
    repository: Repository, ref: str | None, network: Network, cleanup: ExitStack
) -> Snapshot:
    """It can be read until `cleanup` closes. With no `ref`, of the default branch's head."""
    budget = Budget(Meter(fuel=10**12, memory=_MEMORY, timeout=2 * _SECONDS))
    budget.deadline = Deadline(_SECONDS, budget.meter.poll)
    try:
        if repository.is_local:
            database = cleanup.enter_context(Database.open(_local(repository, budget, cleanup)))
            tips = list(database.refs.below(BRANCHES).values())
            return Snapshot(repository, database, _lengthened(ref, database, tips) or ref or "HEAD")
        scratch = cleanup.enter_context(closing(Filesystem("ephemeral", size_limit=_SCRATCH_BYTES)))
        database = cleanup.enter_context(Database.open(Folder(scratch, "/git", budget)))
        database.initialize("main")
        with closing(Client(network)) as client:
            return Snapshot(repository, database, _download(repository, ref, client, database))
    except (SubmilliError, NetError) as error:
        raise PackageError(f"cannot read {repository}: {error}") from None
    except Fatal as fatal:
        raise PackageError(f"cannot read {repository}: {fatal.message}") from None


def _local(repository: Repository, budget: Budget, cleanup: ExitStack) -> Folder:
    root = Path(repository.address)
    if not root.is_dir():
        raise GitError("there is no such directory")
    if (root / ".git").is_file():
        raise GitError(
            "it is a linked worktree or a submodule: name the main repository, with @REF"
        )
    inner = "/.git" if (root / ".git").is_dir() else "/"
    if not (root / inner[1:] / "HEAD").is_file():
        raise GitError(
            "it is not the root of a Git repository: commit the project there, "
            "or use `submilli build publish-local`"
        )
    return Folder(cleanup.enter_context(closing(Filesystem(root=root))), inner, budget)


def _download(repository: Repository, ref: str | None, client: Client, database: Database) -> str:
    url = remote_url(repository.address)
    credentials = _Credentials(url.authority)
    remote = Remote(client, url, database.budget, credentials.authorization)
    try:
        offer = remote.advertisement()
    except GitError as error:
        raise GitError(f"{error}; {credentials.note}") from None
    named = offer.branches | offer.tags
    if not named:
        raise GitError("it has no commit yet")
    wanted = ref or offer.default_branch or next(iter(named))
    id = wanted.lower() if _FULL_ID.fullmatch(wanted) else named.get(wanted)
    if id is None and _SHORT_ID.fullmatch(wanted):
        fetch_objects(database, remote, offer, named.values())
        id = _lengthened(wanted, database, [database.resolve(tip).id for tip in named.values()])
    if id is None:
        known = choices(wanted, list(named)[:_MAX_REFS_LISTED], "branches and tags")
        raise GitError(f"unknown ref `{wanted}`: {known}")
    try:
        fetch_objects(database, remote, offer, [id], depth=1)
    except GitError as error:
        raise GitError(f"cannot fetch the ref `{wanted}`: {error}") from None
    return id


def _lengthened(ref: str | None, database: Database, tips: list[str]) -> str | None:
    """The one commit whose ID starts with `ref`."""
    if ref is None or not _SHORT_ID.fullmatch(ref):
        return None
    ids = [commit.id for commit in database.history(tips) if commit.id.startswith(ref)]
    return ids[0] if len(ids) == 1 else None


class _Credentials:
    """The user's GitHub token, which goes to GitHub alone, and only once it is asked for."""

    def __init__(self, authority: str) -> None:
        self._is_github = authority == GITHUB
        self.note = "no token was sent"

    def authorization(self) -> str:
        for origin, read in _TOKENS.items() if self._is_github else ():
            if token := read().strip():
                self.note = f"the token from {origin} was sent"
                return basic_auth("x-access-token", token)
        advice = "set GH_TOKEN" if self._is_github else "clone it, and install from that path"
        raise GitError(f"the repository was not found, or is private (if so, {advice})")


def _token_file() -> str:
    file = home() / "github_token"
    return file.read_text("utf-8-sig", "replace") if file.is_file() else ""


_TOKENS: dict[str, Callable[[], str]] = {
    "GH_TOKEN": lambda: os.environ.get("GH_TOKEN", ""),
    "GITHUB_TOKEN": lambda: os.environ.get("GITHUB_TOKEN", ""),
    "the file github_token": _token_file,
}
