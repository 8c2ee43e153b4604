import shutil
import tomllib
from base64 import b64encode
from pathlib import Path

import pytest

from submilli.cli import _packages
from tests.commands import do, failure
from tests.gitpeer import GitServer, commit, git
from tests.packages.projects import HELLO, contents, create, project, run_with
from tests.servers import Reply, network_to


def using(name):
    return f'import {{ hello as other }} from "{name}";\n' + HELLO.replace('"%s"', 'other() + "!"')


def pin(name, repository, id):
    return f'"{name}" = {{ github = "github.com/{repository}", rev = "{id}" }}\n'


@pytest.fixture(autouse=True)
def hub(store, tmp_path, monkeypatch):
    """Stands in for every host, on loopback."""
    (tmp_path / "hub").mkdir()
    with GitServer(tmp_path / "hub") as server:
        monkeypatch.setattr(_packages, "Network", lambda **_: network_to(server))
        server.publish = lambda name, files: commit(server.root / f"{name}.git", files)
        yield server


def test_install_keep_and_upgrade(hub, store):
    first = hub.publish("acme/tools", project({"@acme/a": "throw 1;\n" + HELLO % "one"}))
    assert do("install acme/tools").stdout.splitlines() == [
        f"fetched github.com/acme/tools at {first[:12]}",
        f"installed @acme/a v1.0.0 -> {store}/@acme/a",
    ]
    before = contents(store)
    assert do("install https://github.com/acme/tools").stdout.endswith("\nup to date @acme/a\n")
    second = hub.publish("acme/tools", {"a/src/lib.ts": HELLO % "two"})
    message = failure("install github.com/acme/tools")
    assert first[:12] in message and second[:12] in message and "--upgrade" in message
    assert contents(store) == before
    do("install acme/tools --upgrade")
    assert run_with("@acme/a", "return lib.hello();") == "two"


@pytest.mark.parametrize("local", [False, True])
@pytest.mark.parametrize("ref", ["feature/x", "v1", "{id}", "{id:.12}"])
def test_a_ref_is_a_branch_a_tag_or_a_commit(hub, ref, local):
    id = hub.publish("b/c", project({"@a/b": HELLO % "old"}))
    directory = hub.root / "b/c.git"
    git(directory, "branch", "feature/x")
    git(directory, "tag", "-a", "v1", "-m", "release")
    hub.publish("b/c", {"b/src/lib.ts": HELLO % "new"})
    git(directory, "gc", "--quiet")
    place = directory if local else "https://git.test/b/c.git"
    assert id[:12] in do(f"install {place}@{ref.format(id=id)}").stdout
    assert run_with("@a/b", "return lib.hello();") == "old"


def test_what_is_not_asked_for_may_be_broken(hub):
    files = project({"@a/top": using("@a/base"), "@a/base": HELLO % "base", "@a/bad": "}"})
    files["submilli.toml"] = "[[package]]\nname = 3\n" + files["submilli.toml"]
    id = hub.publish("a/r", files | {"NOTES.md": Path("README.md")})
    git(hub.root / "a/r.git", "update-index", "--add", "--cacheinfo", f"160000,{id},vendored")
    git(hub.root / "a/r.git", "commit", "-m", "submodule")
    assert "@a/bad" not in do("install a/r @a/top").stdout
    assert run_with("@a/top", "return lib.hello();") == "base!"


@pytest.mark.parametrize(
    ("change", "line", "words"),
    [
        ({}, "a/none", "no token was sent"),
        ({}, "a/r@mian", "unknown ref `mian`: did you mean `main`"),
        ({}, f"a/r@{'a' * 40}", "cannot fetch the ref"),
        ({}, "a/r @a/c", "`@a/b`"),
        ({}, "./", "not the root of a Git repository"),
        ({}, "./none", "no such directory"),
        ({}, "https://kim:canary@git.test/a/r", "no user"),
        ({}, "git@github.com:a/r.git", "https://"),
        ({"submilli.toml": None}, "a/r", "has no submilli.toml"),
        (project({"@other/b": ""}), "a/r", "owner of the GitHub repository"),
        ({"b/src/lib.ts": "export const a: string = 1;"}, "a/r", "b/src/lib.ts:1:"),
        ({"b/src/lib.ts": "export const a = 1;"}, "a/r --deny-warnings", "1 warning,"),
        ({"b/docs/readme.md": Path("../src/lib.ts")}, "a/r", "symlink"),
        (
            project({"@a/b": using("@a/c")}, f'"@a/c" = {{ git = "../c", rev = "{"a" * 40}" }}'),
            "a/r",
            "only the root project",
        ),
    ],
)
def test_a_refusal_names_its_cause_and_installs_nothing(hub, store, change, line, words):
    hub.publish("a/r", project({"@a/b": HELLO % "b"}))
    hub.publish("a/r", change)
    message = failure(f"install {line}")
    assert words in message and "canary" not in message
    assert not store.exists()


def test_the_token_goes_to_github_alone(hub, store, monkeypatch):
    hub.publish("a/r", project({"@a/b": HELLO % "b"}))
    wanted = "Basic " + b64encode(b"x-access-token:canary").decode()
    hub.handler = lambda request: (
        hub.backend(request)
        if request.headers.get("authorization") == wanted
        else Reply(status=401)
    )
    assert "private (if so, set GH_TOKEN); no token was sent" in failure("install a/r")
    create({store.with_name("github_token"): "canary\r\n"})
    monkeypatch.setenv("GH_TOKEN", "")
    monkeypatch.setenv("GITHUB_TOKEN", "canary-2")
    message = failure("install a/r")
    assert "refused" in message and "GITHUB_TOKEN was sent" in message and "canary" not in message
    monkeypatch.delenv("GITHUB_TOKEN")
    hub.requests.clear()
    failure("install https://git.test/a/r.git")
    assert [request.headers.get("authorization") for request in hub.requests] == [None]
    assert "canary" not in do("install a/r").output + str(contents(store))


class TestDependencies:
    @pytest.fixture(autouse=True)
    def chain(self, hub):
        self.leaf = hub.publish("c/leaf", project({"@c/leaf": HELLO % "leaf"}, version="3.0.0"))
        middle = {"@b/middle": using("@b/inner"), "@b/inner": using("@c/leaf"), "@b/unused": "}"}
        self.middle = hub.publish("b/r", project(middle, pin("@c/leaf", "c/leaf", self.leaf)))
        self.declared = pin("@b/middle", "b/r", self.middle)
        create(project({"@a/top": using("@b/middle")}, self.declared))

    def test_they_are_fetched_once_and_locked(self, hub):
        assert do("build check").stdout == "checked @a/top v1.0.0\n"
        lock = Path("submilli.lock")
        rows = tomllib.loads(lock.read_text())["package"]
        assert [(row["name"], row["version"], row["github"], row["sha"]) for row in rows] == [
            ("@b/inner", "1.0.0", "github.com/b/r", self.middle),
            ("@b/middle", "1.0.0", "github.com/b/r", self.middle),
            ("@c/leaf", "3.0.0", "github.com/c/leaf", self.leaf),
        ]
        older = lock.read_text().replace(rows[2]["source_hash"], "sha256:of-an-archive")
        lock.write_text(older)
        hub.requests.clear()
        do("build publish-local")
        assert (hub.requests, lock.read_text()) == ([], older)
        assert run_with("@a/top", "return lib.hello();") == "leaf!!!"
        create(project({"@a/top": HELLO % "alone"}, self.declared))
        do("build check")
        assert not lock.exists()

    @pytest.mark.parametrize("installed", [False, True])
    def test_one_name_cannot_be_at_two_commits(self, hub, installed):
        if installed:
            do("build check")
        newer = hub.publish("c/leaf", {})
        source = using("@b/middle") + 'import {} from "@c/leaf";'
        create(project({"@a/top": source}, self.declared + pin("@c/leaf", "c/leaf", newer)))
        message = failure("build check")
        assert f"{self.leaf[:12]} by @b/inner" in message and f"{newer[:12]} by @a/top" in message

    def test_what_the_store_has_lost_is_fetched_again(self, store):
        do("build check")
        shutil.rmtree(store / "@c/leaf")
        do("build publish-local")
        assert run_with("@a/top", "return lib.hello();") == "leaf!!!"

    def test_the_repository_must_declare_the_package(self, store):
        create(project({"@a/top": using("@b/none")}, pin("@b/none", "b/r", self.middle)))
        assert "`@b/middle`, `@b/inner`" in failure("build check")
        assert not store.exists()

    def test_the_root_project_may_name_a_local_repository(self):
        local = f'"@c/leaf" = {{ git = "../hub/c/leaf.git", rev = "{self.leaf}" }}'
        create(project({"@a/top": using("@c/leaf")}, local))
        do("build check")
        assert 'git = "../hub/c/leaf.git"' in Path("submilli.lock").read_text()

    def test_a_lock_with_a_merge_conflict_is_explained(self):
        create({"submilli.lock": "<<<<<<< HEAD"})
        assert "delete it" in failure("build check")
