"""Ask rules on Git calls."""

import pytest

from submilli import Blueprint, Deny
from tests.gitpeer import GitServer, commit, git
from tests.stdlib.gitbox import IDENTITY, Box

NOTE = 'fs.writeText("/repo/note", "n"); repo.add(["."]);'


def asking(capability, **rule):
    rules = [{"capability": capability, "action": "ask-human", **rule}]
    keys = {"name": "test", "default": "allow", "git": IDENTITY, "permissions": {"main": rules}}
    return Blueprint.from_dict(keys)


@pytest.fixture
def server(tmp_path):
    commit(tmp_path / "origin", {"a": "one"})
    git(tmp_path / "origin", "branch", "topic")
    with GitServer(tmp_path) as server:
        yield server


@pytest.fixture
def box(tmp_path, server):
    box = Box(tmp_path / "root")
    box.ask(f'Repository.clone("{server.url}/origin", "/repo");')
    commit(tmp_path / "origin", {"a": "two"})
    server.requests.clear()
    return box


@pytest.mark.parametrize(
    ("code", "capability", "branches"),
    [
        ('Repository.init("/new");', "git.init", [None]),
        ('Repository.clone("URL", "/new");', "git.clone", ["", "main", "topic"]),
        ('Repository.clone("URL", "/new", { branch: "topic" });', "git.clone", ["topic"]),
        ("repo.fetch();", "git.fetch", ["", "main", "topic"]),
        ("repo.pull();", "git.fetch", ["", "main"]),
        ('repo.commit("note");', "git.commit", ["main"]),
    ],
)
def test_a_call_goes_on_only_if_each_check_is_approved(box, server, code, capability, branches):
    code = code.replace("URL", f"{server.url}/origin")
    if capability == "git.commit":
        box.ask(NOTE)
    box.blueprint = asking(capability)
    assert box.failure(code).source == "policy"
    assert not server.requests

    def declines_last(request):
        return request.context.get("branch") != branches[-1] or Deny("not today")

    error = box.failure(code, approve=declines_last)
    assert (error.capability, error.source) == (capability, "human")
    assert "not today" in error.message
    assert all(request.method == "GET" for request in server.requests)
    asked = []
    box.do(code, approve=lambda request: asked.append(request.context.get("branch")) or True)
    assert asked == branches


def test_the_wait_is_not_the_operations_time(box, slow_approver):
    box.blueprint = asking("git.fetch", filter='branch == "main"')
    moved = box.ask("repo.pull()", approve=slow_approver)
    assert moved["current"] != moved["previous"]
