"""Clone, fetch and pull, against `git http-backend` on loopback."""

import hashlib
import random
import struct
import zlib
from pathlib import Path

import attrs
import pytest

from submilli import Blueprint, Limits
from submilli.net.headers import basic_auth
from submilli.stdlib.git import budget
from tests.gitpeer import GitServer, commit, git, git_bytes, write
from tests.servers import LOCAL, Reply
from tests.stdlib.gitbox import CAPABILITIES, IDENTITY, Box
from tests.support import allowing

TOKEN = "s3cret-token"
MEGABYTE = 1 << 20
RESULT = {"content-type": "application/x-git-upload-pack-result"}


@pytest.fixture
def origin(tmp_path):
    directory = tmp_path / "origin"
    commit(directory, {"a.txt": "one\n", "dir/b.txt": "b\n", "link": Path("a.txt")})
    git(directory, "tag", "v1")
    git(directory, "switch", "-c", "topic/x")
    commit(directory, {"topic": "only here"})
    git(directory, "switch", "main")
    return directory


@pytest.fixture
def server(origin):
    with GitServer(origin.parent) as server:
        yield server


@pytest.fixture
def box(tmp_path):
    return Box(tmp_path / "root")


@pytest.fixture
def clone(server):
    return f'Repository.clone("{server.url}/origin", "/repo");'


def with_branch(clone, branch):
    return clone.replace(");", f', {{ branch: "{branch}" }});')


def rules(filter, username="bot"):
    capabilities = ("git.clone", "git.fetch")
    allowed = [{"capability": name, "filter": filter, "action": "allow"} for name in capabilities]
    return Blueprint.from_dict(
        {
            "name": "test",
            "git": IDENTITY | ({"username": username} if username else {}),
            "secrets": {"GIT_TOKEN": {"harness": {}}},
            "permissions": {"main": allowed},
        }
    )


def refs(box):
    return box.git("for-each-ref", "--format=%(refname)").split()


def posts(server):
    return [request for request in server.requests if request.method == "POST"]


def test_clone_makes_one_branch_and_tracks_all(box, clone, server):
    box.do(clone)
    assert refs(box) == [
        "refs/heads/main",
        "refs/remotes/origin/main",
        "refs/remotes/origin/topic/x",
    ]
    assert box.git("rev-parse", "--abbrev-ref", "@{upstream}") == "origin/main"
    assert box.ask("repo.remotes()") == [{"name": "origin", "url": f"{server.url}/origin"}]
    assert (box.repo / "link").read_text() == "one\n"


def test_clone_of_one_branch_brings_nothing_of_the_others(box, clone, origin):
    secret = commit(origin, {"secret": "s"})
    box.do(with_branch(clone, "topic/x"))
    assert refs(box) == ["refs/heads/topic/x", "refs/remotes/origin/topic/x"]
    assert "no object" in box.refusal(f'repo.show("{secret}", "secret").length')


def test_a_large_fetch_stays_packed_and_a_later_one_brings_only_what_is_new(box, clone, origin):
    text = "".join(f"line {number}\n" for number in range(200))
    for round in range(3):
        commit(origin, {f"many/{number}": f"{text}{number} {round}" for number in range(60)})
    box.do(clone)
    (index,) = box.repo.glob(".git/objects/pack/*.idx")
    assert "chain length" in box.git("verify-pack", "-v", index)
    previous, current = box.git("rev-parse", "HEAD"), commit(origin, {"a.txt": None, "n": "new"})
    assert box.do("repo.pull()") == {"previous": previous, "current": current}
    assert box.git("count-objects").startswith("3 objects")
    assert box.do("repo.pull()") == {"previous": current, "current": current}
    assert not (box.repo / "a.txt").exists()


def test_fetch_moves_only_tracking_branches(box, clone, origin):
    box.do(clone)
    head = box.git("rev-parse", "HEAD")
    box.git("pack-refs", "--all")
    git(origin, "commit", "--amend", "-m", "rewritten")
    git(origin, "branch", "-m", "topic/x", "topic")
    assert box.do('repo.fetch("origin", "main")') == {"branches": ["main"]}
    assert box.do("repo.fetch()") == {"branches": ["main", "topic"]}
    assert refs(box) == ["refs/heads/main", "refs/remotes/origin/main", "refs/remotes/origin/topic"]
    assert box.git("rev-parse", "HEAD", "origin/main").split() == [
        head,
        git(origin, "rev-parse", "@"),
    ]


def test_pull_into_a_new_repository(box, server, origin):
    pulled = box.do(
        f'const r = Repository.init("/repo"); r.addRemote("up", "{server.url}/origin/");'
        'return r.pull("up", "topic/x");'
    )
    assert pulled == {"previous": "", "current": git(origin, "rev-parse", "topic/x")}


def test_a_shallow_clone_by_git_can_be_read_and_pulled(box, server, origin):
    commit(origin, {"a.txt": "two"})
    git(box.root, "clone", "--depth=1", origin.as_uri(), "repo")
    commit(origin, {"a.txt": "three"})
    box.do(f'repo.setRemoteUrl("origin", "{server.url}/origin"); repo.pull(); repo.fetch();')
    assert box.ask("repo.log().commits.length") == 2


def test_a_shallow_remote_gives_a_shallow_clone(box, clone, origin):
    commit(origin, {"a.txt": "two"})
    git(origin.parent, "clone", "--depth=1", origin.as_uri(), "shallow")
    box.do(clone.replace("origin", "shallow"))
    assert box.ask("repo.log().commits.length") == 1


def test_pull_only_fast_forwards_a_clean_branch(box, clone, origin):
    box.do(clone)
    write(box.repo, {"draft": ""})
    assert "not clean" in box.refusal("repo.pull()")
    commit(box.repo, {})
    assert "only fast-forwards" in box.refusal("repo.pull()")
    commit(origin, {"theirs": ""})
    assert "only fast-forwards" in box.refusal("repo.pull()")
    assert "no branch `gone`" in box.refusal('repo.pull("origin", "gone")')
    box.git("checkout", "--detach")
    assert "detached" in box.refusal("repo.pull()")


def test_what_cannot_be_cloned(box, clone, origin):
    assert "no branch `v1`" in box.refusal(with_branch(clone, "v1"))
    assert "HTTP 404" in box.refusal(clone.replace("origin", "missing"))
    git(origin.parent, "init", "empty")
    assert "no branch yet" in box.refusal(clone.replace("origin", "empty"))
    git(origin.parent, "init", "--object-format=sha256", "wide")
    commit(origin.parent / "wide", {"a": ""})
    assert "SHA-256" in box.refusal(clone.replace("origin", "wide"))
    git(origin, "checkout", "--detach")
    assert "pass `{ branch }`" in box.refusal(clone.replace("/repo", "/deep/er/repo"))
    write(box.repo, {"file": ""})
    assert "not empty" in box.refusal(clone)


# The gate and credentials


def test_each_branch_is_checked_before_any_pack_is_asked_for(box, clone, server):
    box.blueprint = rules('branch == "" or branch == "main"')
    assert box.failure(clone).name == "PermissionDeniedError"
    assert not posts(server)
    box.do(with_branch(clone, "main"))
    assert box.failure("repo.fetch()").name == "PermissionDeniedError"
    assert box.failure('repo.pull("origin", "topic/x")').name == "PermissionDeniedError"
    assert len(posts(server)) == 1
    box.do("repo.pull()")


def test_rules_see_normal_paths_and_urls_and_a_denial_sends_nothing(box, server):
    box.blueprint = rules(
        f'path == "/repo" and remoteName == "origin" and remote == "{server.url}/origin"'
    )
    denied = box.failure(f'Repository.clone("{server.url}/origin/../other", "/repo");')
    assert (denied.name, server.connections) == ("PermissionDeniedError", 0)
    box.do(f'Repository.clone("{server.url.upper()}/x/../origin", "x/../repo/").fetch();')


def test_the_address_block_applies(box, clone, server):
    closed = attrs.evolve(LOCAL, allow_localhost=False)
    assert "network policy blocks" in box.refusal(clone, network=closed)
    assert server.connections == 0


@pytest.fixture
def private(server):
    def guard(request):
        allowed = request.headers.get("authorization") == basic_auth("bot", TOKEN)
        return server.backend(request) if allowed else Reply(status=401)

    server.handler = guard
    return f'remote glob "{server.url}/*"'


def test_credentials_are_sent_only_once_asked_for(box, clone, server, private):
    box.blueprint = rules(private)
    box.do(clone, secrets={"GIT_TOKEN": TOKEN})
    assert ["authorization" in request.headers for request in server.requests] == [
        False,
        True,
        True,
    ]
    assert TOKEN not in (box.repo / ".git/config").read_text()
    assert "refused access" in box.refusal("repo.fetch()", secrets={"GIT_TOKEN": "wrong"})
    assert len(server.requests) == 5


def test_what_is_missing_for_credentials_is_named(box, clone, server, private):
    for box.blueprint, secrets, said in [
        (rules('path == "/repo"'), {"GIT_TOKEN": TOKEN}, "tests `remote`"),
        (rules('remote != "https://a.test/"'), {"GIT_TOKEN": TOKEN}, "tests `remote`"),
        (rules(private, username=None), {"GIT_TOKEN": TOKEN}, "`git.username`"),
        (rules(private), {}, "`GIT_TOKEN`"),
    ]:
        assert said in box.refusal(clone, secrets=secrets)
    assert not any("authorization" in request.headers for request in server.requests)


def test_a_remote_cannot_echo_credentials_to_the_program(box, clone, server, private):
    def echo(request):
        given = request.headers.get("authorization")
        return Reply(packet(f"ERR {given}".encode()), 200 if given else 401, RESULT)

    server.handler, box.blueprint = echo, rules(private)
    assert box.refusal(clone, secrets={"GIT_TOKEN": TOKEN}).endswith("the remote refused")


# Remotes that misbehave


def packet(data):
    return b"%04x%b" % (len(data) + 4, data)


def in_band(pack):
    pieces = (pack[start : start + 60_000] for start in range(0, len(pack), 60_000))
    return packet(b"NAK\n") + b"".join(packet(b"\1" + piece) for piece in pieces) + b"0000"


def answer_posts(server, body):
    server.handler = lambda request: (
        Reply(body, headers=RESULT) if request.method == "POST" else server.backend(request)
    )


def record(code, data, size=None, base=b""):
    size = len(data) if size is None else size
    groups = [code << 4 | size & 15, *(size >> shift & 127 for shift in range(4, 39, 7))]
    return bytes([*(group | 128 for group in groups), 0]) + base + zlib.compress(data)


def pack_of(*records):
    body = struct.pack(">4sLL", b"PACK", 2, len(records)) + b"".join(records)
    return body + hashlib.sha1(body).digest()


@pytest.mark.parametrize(
    ("reply", "said"),
    [
        (Reply(status=302, headers={"location": "/origin"}), "follows no redirect"),
        (Reply(status=503), "HTTP 503"),
        (Reply("<html>"), "smart HTTP"),
        (Reply("<html>", headers=RESULT), "smart HTTP"),
        (Reply(packet(b"ERR closed today"), headers=RESULT), "closed today"),
    ],
)
def test_a_reply_that_is_not_a_repository(box, clone, server, reply, said):
    server.handler = lambda request: reply
    assert said in box.refusal(clone)
    assert len(server.requests) == 1


@pytest.mark.parametrize(
    ("pack", "said"),
    [
        (b"", "damaged"),
        (pack_of(), "did not send the commit"),
        (pack_of(record(3, b"a"))[:-1], "damaged"),
        (pack_of(record(5, b"a")), "damaged"),
        (pack_of(record(1, b"no tree")), "damaged"),
        (pack_of(record(3, bytes(8 * MEGABYTE), size=5)), "damaged"),
        (pack_of(record(7, b"\0\0", base=bytes(20))), "damaged"),
        (pack_of(record(6, b"\0\0", base=b"\0")), "damaged"),
        (pack_of(record(2, b"", size=1 << 35)), "raise the `memory` limit"),
        (pack_of(record(3, b""), record(6, b"\0\xff\xff\xff\xff\x7f", base=b"\x0f")), "`memory`"),
    ],
    ids=range(10),
)
def test_a_bad_pack_is_refused(box, clone, server, pack, said):
    answer_posts(server, in_band(pack))
    assert said in box.refusal(clone)


def test_a_pack_with_a_hole_in_its_history_is_refused(box, clone, server, origin):
    listed = git(origin, "rev-list", "--objects", "--all").split("\n")
    ids = "".join(f"{line[:40]}\n" for line in listed if not line.endswith(" topic"))
    answer_posts(server, in_band(git_bytes(origin, "pack-objects", "--stdout", stdin=ids.encode())))
    assert "did not send the object" in box.refusal(clone)


def publish_tree(origin, *entries):
    """Make `main` a commit of these `(mode, name, ID)`, which Git itself would refuse to stage."""
    tip = git(origin, "commit-tree", "-m", "odd", tree_of(origin, *entries))
    git(origin, "update-ref", "refs/heads/main", tip)


def tree_of(origin, *entries):
    data = b"".join(f"{mode} {name}\0".encode() + bytes.fromhex(id) for mode, name, id in entries)
    return git(origin, "hash-object", "-w", "--literally", "-t", "tree", "--stdin", stdin=data)


@pytest.mark.parametrize(
    "name", ["..", ".git", ".GIT", "git~1", ".g\u200cit", "a/b", "link", "LINK"]
)
def test_no_tree_writes_outside_the_working_tree(box, clone, origin, name):
    link, directory = git(origin, "rev-parse", "HEAD:link", "HEAD:dir").split()
    publish_tree(origin, (120000, "link", link), (40000, name, directory))
    assert any(said in box.refusal(clone) for said in ("where none may be", "damaged", "the same"))


def test_a_tree_that_unfolds_to_a_billion_files_is_refused(box, clone, origin):
    tree = git(origin, "rev-parse", "HEAD:dir")
    for _ in range(9):
        entries = [(40000, str(number), tree) for number in range(10)]
        tree = tree_of(origin, *entries)
    publish_tree(origin, *entries)
    assert "raise the `memory` limit" in box.refusal(clone, limits=Limits(memory=2 * MEGABYTE))


def test_a_fetch_may_take_half_of_the_free_space(box, clone, origin):
    commit(origin, {"noise": random.Random(1).randbytes(600_000)})
    vfs = {"mode": "per_session", "size_limit": "1MB"}
    box.blueprint = allowing(*CAPABILITIES, git=IDENTITY, vfs=vfs)
    assert "half of the free `size_limit`" in box.refusal(clone)


def test_a_stalled_remote_meets_the_time_limits(box, clone, server, monkeypatch):
    server.handler = server.stall
    assert box.failure(clone, limits=Limits(timeout=0.3)).kind == "timeout"
    monkeypatch.setattr(budget, "SECONDS", 0.2)
    assert "timed out" in box.refusal(clone)
