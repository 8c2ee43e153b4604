"""Fetching and reading one commit without a program or a working tree, as an installer does."""

from contextlib import closing

import pytest

from submilli.lang.values.meter import Meter
from submilli.net import Client
from submilli.stdlib.git.budget import Budget
from submilli.stdlib.git.database import Database
from submilli.stdlib.git.fetching import fetch_objects
from submilli.stdlib.git.folder import Folder
from submilli.stdlib.git.names import remote_url
from submilli.stdlib.git.transport import Remote
from submilli.stdlib.git.trees import read_files
from submilli.vfs import Filesystem
from tests.gitpeer import GitServer, commit, git
from tests.servers import LOCAL


@pytest.fixture
def budget():
    return Budget(Meter(fuel=10**9, memory=1 << 26, timeout=60))


@pytest.fixture
def commits(tmp_path):
    ids = [commit(tmp_path / "origin", {"src/version": str(number)}) for number in range(4)]
    git(tmp_path / "origin", "tag", "-a", "v2", "-m", "two", ids[2])
    return ids


def contents(database, revision):
    files = read_files(database.objects, database.resolve(revision).tree)
    return {path: database.objects.read(version.id, "blob") for path, version in files.items()}


@pytest.mark.parametrize("number", [1, 2, 3], ids=["commit", "tag", "branch"])
def test_one_commit_is_fetched_without_its_history(tmp_path, commits, budget, number):
    with (
        GitServer(tmp_path) as server,
        closing(Client(LOCAL)) as client,
        closing(Filesystem()) as files,
        Database.open(Folder(files, "/git", budget)) as database,
    ):
        remote = Remote(client, remote_url(f"{server.url}/origin"), budget, pytest.fail)
        offer = remote.advertisement()
        id = {1: commits[1], 2: offer.tags["v2"], 3: offer.branches[offer.default_branch]}[number]
        fetch_objects(database, remote, offer, [id], depth=1)
        assert contents(database, id) == {"src/version": b"%d" % number}
        assert [each in database.objects for each in commits] == [n == number for n in range(4)]


def test_a_local_bare_repository_is_read_in_place(tmp_path, commits, budget):
    git(tmp_path, "clone", "--bare", "origin", "bare")
    with Database.open(Folder(Filesystem(root=tmp_path / "bare"), "/", budget)) as database:
        assert contents(database, "v2") == {"src/version": b"2"}


def test_submodules_can_be_passed_over(tmp_path, commits, budget):
    origin = tmp_path / "origin"
    git(origin, "update-index", "--add", "--cacheinfo", f"160000,{commits[0]},lib")
    with Database.open(Folder(Filesystem(root=origin), "/.git", budget)) as database:
        files = read_files(database.objects, git(origin, "write-tree"), skip_submodules=True)
    assert list(files) == ["src/version"]
