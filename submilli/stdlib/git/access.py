"""The way from a program to a repository and its remotes, through the gate."""

from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from typing import Any

from submilli.net.headers import basic_auth
from submilli.net.urls import Url
from submilli.policy import Rule
from submilli.policy.services import GitIdentity
from submilli.stdlib.context import SessionRun
from submilli.stdlib.fs.access import FileAccess
from submilli.stdlib.git import names
from submilli.stdlib.git.budget import Budget
from submilli.stdlib.git.database import Database
from submilli.stdlib.git.errors import GitError
from submilli.stdlib.git.fetching import fetch_objects
from submilli.stdlib.git.names import printable, quoted
from submilli.stdlib.git.repository import Repository
from submilli.stdlib.git.transport import Advertisement, Remote
from submilli.stdlib.outbound import network_errors
from submilli.vfs import Subtree

TOKEN = "GIT_TOKEN"


def reading(run: SessionRun, path: str) -> AbstractContextManager[Repository]:
    return Repository.open(run.filesystem, path, Budget(run.meter), changing=False)


def changing(run: SessionRun, path: str, capability: str) -> AbstractContextManager[Repository]:
    """`capability` names the operation if its volume turns out to be read-only."""
    FileAccess(run).require_writable(path, capability, {"path": path})
    return Repository.open(run.filesystem, path, Budget(run.meter), changing=True)


def real_path(run: SessionRun, path: str) -> str:
    """The path as the disk spells it, which is what rules must see where case is ignored."""
    return Subtree(run.filesystem, path, FileAccess(run).costs).real_path()


def allow_new(
    run: SessionRun, capability: str, written: str, **fields: str
) -> tuple[str, Rule | None]:
    """The path for a new repository, and the rule that allows it there."""
    access = FileAccess(run)
    path = access.resolve(written, capability)
    access.require_writable(path, capability, {"path": path, **fields})
    rule = run.check(capability, path=path, **fields)
    if (real := real_path(run, path)) != path:
        rule = run.check(capability, path=real, **fields)
    return real, rule


def check(run: SessionRun, budget: Budget, capability: str, **context: Any) -> Rule | None:
    """Ask the gate in the middle of an operation. A person may take a while to answer."""
    budget.work(5)
    with budget.deadline.paused():
        return run.check(capability, **context)


def allow_fetch(run: SessionRun, repo: Repository, path: str, name: str, branch: str) -> "Download":
    url = names.remote_url(printable(repo.config.url_of(name)))
    context = {"path": path, "remoteName": name, "remote": url.href, "branch": branch}
    rule = check(run, repo.budget, "git.fetch", **context)
    return Download(run, repo.budget, "git.fetch", context, rule, url)


def identity(run: SessionRun) -> GitIdentity:
    assert run.bindings.git, "the module cannot be imported without a `git` block"
    return run.bindings.git


class Download:
    """A clone, fetch or pull that `rule` has allowed with `context`."""

    def __init__(
        self,
        run: SessionRun,
        budget: Budget,
        capability: str,
        context: dict[str, str],
        rule: Rule | None,
        url: Url,
    ) -> None:
        self._run = run
        self._budget = budget
        self._capability = capability
        self._context = context
        self._rule = rule
        self._remote = Remote(run.client, url, budget, self._authorization)

    @contextmanager
    def connected(self, function: str) -> Iterator[Advertisement]:
        with network_errors(self._run, f"Repository.{function}", self._capability, self._context):
            yield self._remote.advertisement()

    def fetch(self, database: Database, offer: Advertisement, branch: str) -> dict[str, str]:
        """One branch's commits, or with no name every branch's. Gives their tips."""
        if branch and branch not in offer.branches:
            raise GitError(f"the remote has no branch {quoted(branch)}")
        tips = {branch: offer.branches[branch]} if branch else offer.branches
        for name in tips:
            if name != self._context["branch"]:
                context = self._context | {"branch": printable(name)}
                check(self._run, self._budget, self._capability, **context)
        fetch_objects(database, self._remote, offer, tips.values())
        return tips

    def _authorization(self) -> str:
        asks = f"{self._context['remote']} asks for credentials"
        username, secrets = identity(self._run).username, self._run.bindings.secrets
        if not (self._rule and self._rule.pins("remote")):
            raise GitError(
                f"{asks}, which are sent only when the rule that allows `{self._capability}` "
                'tests `remote`; add a filter such as `remote glob "https://host/org/*"`'
            )
        if not username:
            raise GitError(f"{asks}, and the Blueprint sets no `git.username`")
        if not (token := secrets.get(TOKEN)):
            raise GitError(f"{asks}, and the secret `{TOKEN}` is not declared or has no value")
        return basic_auth(username, token)
