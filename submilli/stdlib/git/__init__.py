"""`submilli:git`: repositories in the program's filesystem.

Only objects, refs, the index and the repository's own configuration are read. Nothing is run.
"""

from functools import partial
from itertools import islice
from pathlib import Path
from typing import Any

from submilli.lang.builtins.text import guest_text, joined
from submilli.lang.builtins.url.costs import url_text
from submilli.lang.utf16 import from_units
from submilli.lang.values.errors import Thrown, describe, error
from submilli.lang.values.hostdata import to_guest
from submilli.lang.values.model import UNDEFINED, Bytes, HostObject, Undefined, Value
from submilli.net import TimedOut
from submilli.net.urls import Url
from submilli.stdlib.arguments import whole_number
from submilli.stdlib.context import SessionRun
from submilli.stdlib.fs.access import FileAccess, explain
from submilli.stdlib.git import access, names
from submilli.stdlib.git.access import Download, changing, reading
from submilli.stdlib.git.budget import Budget
from submilli.stdlib.git.errors import GitError
from submilli.stdlib.git.names import BRANCHES, printable
from submilli.stdlib.git.patches import Patch
from submilli.stdlib.git.repository import Repository
from submilli.stdlib.module import Module
from submilli.vfs import FileError

module = Module("submilli:git", Path(__file__).with_name("git.d.ts"))
module.translates(FileError)(explain)

ORIGIN = "origin"
MAX_ADDED_PATHS = 10_000
MAX_LOG_PAGE = 1_000
_DEFAULT_LOG_PAGE = 50.0
_MAX_LOG_OFFSET = 2**53
_BYTES_PER_ROW = 1_000

_whole_number = partial(whole_number, failure=GitError)

Options = dict[str, Any] | Undefined | None


@module.translates(GitError)
@module.translates(TimedOut)
def _explain(run: SessionRun, function: str, failure: Exception) -> Thrown:
    return error(f"{function}: {failure}")


class Handle(HostObject):
    """Holds nothing open: each call finds the repository as it is on the disk."""

    __slots__ = ("path",)

    def __init__(self, path: str) -> None:
        self.path = path


REPOSITORY = module.type("Repository", Handle)


def _text(run: SessionRun, units: str) -> str:
    run.meter.spend(10 + len(units) // 8)
    run.meter.new_string(2 * len(units), units.isascii())
    return from_units(units)


def _option(options: Options, name: str, default: Any) -> Any:
    return options.get(name, default) if isinstance(options, dict) else default


def _url(run: SessionRun, units: str) -> Url:
    return names.remote_url(url_text(run, units))


# Making and opening


@REPOSITORY.constructor
@REPOSITORY.static("open")
def open_repository(run: SessionRun, path: str) -> Handle:
    real = access.real_path(run, FileAccess(run).resolve(path))
    with reading(run, real):
        return Handle(real)


@REPOSITORY.static("init")
def init(run: SessionRun, path: str, options: Options = None) -> Handle:
    branch = _text(run, _option(options, "branch", "main"))
    path, _ = access.allow_new(run, "git.init", path)
    names.require_new_name(branch, "branch")
    with Repository.create(run.filesystem, path, Budget(run.meter), empty=False) as new:
        new.database.initialize(branch)
    return Handle(path)


@REPOSITORY.static("clone")
def clone(run: SessionRun, url: str, path: str, options: Options = None) -> Handle:
    remote, named = _url(run, url), _text(run, _option(options, "branch", ""))
    fields = {"remoteName": ORIGIN, "remote": remote.href, "branch": named}
    path, rule = access.allow_new(run, "git.clone", path, **fields)
    budget = Budget(run.meter)
    download = Download(run, budget, "git.clone", {"path": path, **fields}, rule, remote)
    with (
        Repository.create(run.filesystem, path, budget, empty=True) as new,
        download.connected("clone") as offer,
    ):
        branch = named or offer.default_branch
        if branch is None:
            raise GitError(
                "the remote's HEAD names no branch; pass `{ branch }`"
                if offer.branches
                else "the remote has no branch yet; use `Repository.init` and `addRemote`"
            )
        tips = download.fetch(new.database, offer, named)
        new.database.initialize(branch)
        new.config.add_remote(ORIGIN, remote.href)
        new.config.set_upstream(branch, ORIGIN)
        new.track(ORIGIN, tips)
        new.fast_forward(branch, tips[branch])
    return Handle(path)


# Reading


@REPOSITORY.method("status")
def status(run: SessionRun, this: Handle) -> Value:
    with reading(run, this.path) as repo:
        changes, branch = repo.status(), repo.refs.current_branch()
        repo.budget.allocate(len(changes) * _BYTES_PER_ROW)
    entries = [change._asdict() | {"path": printable(change.path)} for change in changes]
    summary = {"branch": branch and printable(branch), "clean": not entries, "entries": entries}
    return to_guest(run, summary)


@REPOSITORY.method("log")
def log(run: SessionRun, this: Handle, options: Options = None) -> Value:
    limit = _whole_number("limit", _option(options, "limit", _DEFAULT_LOG_PAGE), 1, MAX_LOG_PAGE)
    offset = _whole_number("offset", _option(options, "offset", 0.0), 0, _MAX_LOG_OFFSET)
    commits = []
    with reading(run, this.path) as repo:
        history = repo.log(offset)
        for commit in islice(history, limit):
            (name, email), message = commit.author, commit.message
            repo.budget.hold(_BYTES_PER_ROW + 4 * (len(message) + len(name) + len(email)))
            commits.append(
                {"id": commit.id, "message": message, "authorName": name, "authorEmail": email}
            )
        next_offset = offset + limit if next(history, None) else None
    return to_guest(run, {"commits": commits, "nextOffset": next_offset})


@REPOSITORY.method("diff")
def diff(run: SessionRun, this: Handle, options: Options = None) -> Value:
    old, new = (_text(run, _option(options, end, "")) for end in ("from", "to"))
    with reading(run, this.path) as repo:
        patch = _compare(repo, _option(options, "mode", "working"), old, new)
    sections = [guest_text(run.meter, section) for section in patch.sections]
    binary_paths = to_guest(run, [printable(path) for path in patch.binary_paths])
    run.meter.new_object(2)
    return {"patch": joined(run.meter, sections), "binaryPaths": binary_paths}


def _compare(repo: Repository, mode: str, old: str, new: str) -> Patch:
    if mode == "refs" and old and new:
        return repo.diff_revisions(old, new)
    if mode == "refs" or old or new:
        raise GitError('to compare two commits, pass all of `{ mode: "refs", from, to }`')
    if mode == "working":
        return repo.diff_working()
    if mode == "staged":
        return repo.diff_staged()
    raise GitError(f'`mode` must be "working", "staged" or "refs", not {describe(mode)}')


@REPOSITORY.method("show")
def show(run: SessionRun, this: Handle, ref: str, path: str) -> Bytes:
    with reading(run, this.path) as repo:
        content = repo.show(_text(run, ref), _text(run, path))
        repo.budget.allocate(content.size)
        run.meter.allocate(content.size)
        data, filled = bytearray(content.size), 0
        for chunk in content.chunks:
            data[filled : filled + len(chunk)] = chunk
            filled += len(chunk)
    return Bytes(data)


@REPOSITORY.method("branches")
def branches(run: SessionRun, this: Handle) -> Value:
    with reading(run, this.path) as repo:
        current, tips = repo.refs.current_branch(), repo.refs.below(BRANCHES).items()
    rows = [{"name": printable(name), "id": id, "current": name == current} for name, id in tips]
    return to_guest(run, rows)


@REPOSITORY.method("remotes")
def remotes(run: SessionRun, this: Handle) -> Value:
    with reading(run, this.path) as repo:
        urls = repo.config.remotes().items()
    rows = [
        {"name": printable(name), "url": printable(names.without_credentials(url))}
        for name, url in urls
    ]
    return to_guest(run, rows)


# Changing


@REPOSITORY.method("add")
def add(run: SessionRun, this: Handle, paths: list[str]) -> Undefined:
    if not 1 <= len(paths) <= MAX_ADDED_PATHS:
        raise GitError(f'pass 1 to {MAX_ADDED_PATHS:,} paths; `["."]` stages the working tree')
    with changing(run, this.path, "git.add") as repo:
        scope = set()
        for path in paths:
            repo.budget.hold(_BYTES_PER_ROW + 4 * len(path))
            scope.add(names.repository_path(_text(run, path)))
        repo.worktree.stage(scope)
    return UNDEFINED


@REPOSITORY.method("commit")
def commit(run: SessionRun, this: Handle, message: str) -> str:
    author = access.identity(run)
    with changing(run, this.path, "git.commit") as repo:
        branch = repo.require_branch()
        access.check(run, repo.budget, "git.commit", path=this.path, branch=printable(branch))
        repo.budget.hold(8 * len(message))
        return repo.commit(branch, f"{author.name} <{author.email}>", _text(run, message))


@REPOSITORY.method("createBranch")
def create_branch(run: SessionRun, this: Handle, name: str, start: str = "HEAD") -> Undefined:
    name = _text(run, name)
    names.require_new_name(name, "branch")
    with changing(run, this.path, "git.createBranch") as repo:
        repo.refs.create_branch(name, repo.database.resolve(_text(run, start)).id)
    return UNDEFINED


@REPOSITORY.method("switchBranch")
def switch_branch(run: SessionRun, this: Handle, name: str) -> Undefined:
    with changing(run, this.path, "git.switchBranch") as repo:
        repo.switch(_text(run, name))
    return UNDEFINED


# Remotes


@REPOSITORY.method("addRemote")
def add_remote(run: SessionRun, this: Handle, name: str, url: str) -> Undefined:
    name = _text(run, name)
    names.require_new_name(name, "remote")
    with changing(run, this.path, "git.addRemote") as repo:
        repo.config.add_remote(name, _url(run, url).href)
    return UNDEFINED


@REPOSITORY.method("setRemoteUrl")
def set_remote_url(run: SessionRun, this: Handle, name: str, url: str) -> Undefined:
    with changing(run, this.path, "git.setRemoteUrl") as repo:
        repo.config.set_url(_text(run, name), _url(run, url).href)
    return UNDEFINED


@REPOSITORY.method("fetch")
def fetch(run: SessionRun, this: Handle, remote: str = ORIGIN, branch: str = "") -> Value:
    remote, branch = _text(run, remote), _text(run, branch)
    with changing(run, this.path, "git.fetch") as repo:
        download = access.allow_fetch(run, repo, this.path, remote, branch)
        with download.connected("fetch") as offer:
            tips = download.fetch(repo.database, offer, branch)
        repo.track(remote, tips)
        return to_guest(run, {"branches": [printable(name) for name in tips]})


@REPOSITORY.method("pull")
def pull(run: SessionRun, this: Handle, remote: str = ORIGIN, branch: str = "") -> Value:
    remote, named = _text(run, remote), _text(run, branch)
    with changing(run, this.path, "git.fetch") as repo:
        download = access.allow_fetch(run, repo, this.path, remote, named)
        local, previous = repo.require_branch(), repo.refs.get("HEAD") or ""
        repo.require_clean()
        with download.connected("pull") as offer:
            tips = download.fetch(repo.database, offer, named or local)
        repo.track(remote, tips)
        current = tips[named or local]
        if current != previous:
            repo.require_clean()  # Again: another session may have written during the download.
            repo.fast_forward(local, current)
        return to_guest(run, {"previous": previous, "current": current})
