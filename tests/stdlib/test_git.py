"""`submilli:git` on local repositories, with standard Git as the judge."""

import fcntl
import os
import random
import shutil
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from submilli import Limits, Volume
from submilli.stdlib.git import budget
from tests.gitpeer import commit, git, git_bytes, write
from tests.stdlib.gitbox import CAPABILITIES, IDENTITY, Box, literal
from tests.support import allowing

LINES = "".join(f"line {number}\n" for number in range(40))
MEGABYTE = 1 << 20


@pytest.fixture
def empty(tmp_path):
    return Box(tmp_path / "root")


@pytest.fixture
def box(empty):
    commit(empty.repo, {"a.txt": LINES, "dir/b.txt": "b\n", "dir/sub/c.txt": "c\n"}, "first")
    return empty


def paths(status):
    return [entry["path"] for entry in status["entries"]]


# Making, staging and committing


def test_a_new_repository_is_empty(empty):
    empty.do('Repository.init("/repo", { branch: "work/x" });')
    assert empty.ask("[repo.log(), repo.branches(), repo.remotes(), repo.diff()]") == [
        {"commits": [], "nextOffset": None},
        [],
        [],
        {"patch": "", "binaryPaths": []},
    ]
    assert "nothing is staged" in empty.refusal('repo.commit("m")')
    assert "no commit yet" in empty.refusal('repo.createBranch("b");')
    assert empty.ask('new Repository("repo/").status().branch') == "work/x"


def test_a_commit_is_the_one_that_git_would_make(empty):
    files = {"a": "1", "a.b/c": "2", "a-b": "", "é 😀/\n": "3", "link": Path("a"), "run": "#!"}
    write(empty.repo, files | {"ab/c": "4", "ab.c": "5", "ab0": "6", "crlf": "\ufeffa\r\n"})
    (empty.repo / "run").chmod(0o755)
    empty.do('Repository.init("/repo", null).add(["."]);')
    id = empty.do('repo.commit("  Ünï 😀\\n\\nbody")')
    assert id == empty.git("rev-parse", "HEAD")
    assert empty.git("log", "--format=%an <%ae>|%cn|%ad|%B", "--date=format:%z") == (
        "Notes Bot <bot@example.invalid>|Notes Bot|+0000|  Ünï 😀\n\nbody"
    )
    empty.git("read-tree", "--empty")
    empty.git("add", "-A")
    assert empty.git("write-tree") == empty.git("rev-parse", "HEAD^{tree}")


def test_add_stages_only_what_is_named(box):
    write(box.repo, {"a.txt": "new", "dir/b.txt": None, "dir/sub/c.txt": "x", "dirt": "", "*": ""})
    box.do('repo.add(["./dir/", "*"]);')
    assert box.git("diff", "--cached", "--name-only").split() == ["*", "dir/b.txt", "dir/sub/c.txt"]


def test_a_file_and_a_directory_can_trade_places(box):
    shutil.rmtree(box.repo / "dir")
    write(box.repo, {"dir": "file", "a.txt": None})
    write(box.repo, {"a.txt/inner": "x"})
    box.verify()
    box.do('repo.createBranch("old"); repo.add(["dir", "a.txt/inner"]); repo.commit("swap");')
    box.do('repo.switchBranch("old");')
    assert (box.repo / "dir/sub/c.txt").read_text() == "c\n"
    box.do('repo.switchBranch("main");')
    assert (box.repo / "a.txt/inner").read_text() == "x"


def test_ignore_rules_hide_only_untracked_files(box):
    write(box.repo, {".git/info/exclude": "*.tmp\n", ".gitignore": "*.log\n/dir/sub/\n!keep.tmp"})
    write(box.repo, {"dir/.gitignore": "!b.log\n", "dir/sub/c.txt": "tracked"})
    write(box.repo, dict.fromkeys(["a.log", "dir/b.log", "dir/sub/new", "x.tmp", "keep.tmp"], ""))
    assert "matches no file" in box.refusal('repo.add(["a.log"]);')
    status = box.do('repo.add(["."]); return repo.status();')
    assert paths(status) == [
        ".gitignore",
        "dir/.gitignore",
        "dir/b.log",
        "dir/sub/c.txt",
        "keep.tmp",
    ]


def test_a_change_within_one_tick_of_the_clock_is_seen(box):
    rounds = """
      let missed = 0;
      for (let i = 10; i < 40; i++) {
        fs.writeText("/repo/a.txt", "a" + i); repo.add(["a.txt"]);
        fs.writeText("/repo/a.txt", "b" + i); repo.add(["dir"]);
        if (repo.status().entries[0].unstaged !== "modified") missed++;
      }
      return missed;"""
    assert box.do(rounds) == 0


def test_random_edits_keep_agreeing_with_git(box):
    chance = random.Random(7)
    for round in range(6):
        for _ in range(6):
            name = "/".join(chance.choices("pq", k=chance.randrange(3))) + chance.choice("xyz")
            write(box.repo, {name: chance.choice([None, "1\n", "2\n", "", Path("nowhere")])})
        write(box.repo, {"round": str(round)})
        box.verify()
        box.do(f'repo.add(["."]); repo.commit("m"); repo.createBranch("r{round}");')
    for round in chance.sample(range(6), 6):
        box.do(f'repo.switchBranch("r{round}");')
        assert box.git("status", "--porcelain") == box.git("clean", "-nd") == ""


# Reading


def test_log_pages_through_merged_history_as_git_does(box):
    box.git("switch", "-c", "side")
    commit(box.repo, {"s": ""}, "side\n\nwith a body")
    box.git("switch", "main")
    commit(box.repo, {"m": ""})
    box.git("merge", "side", "-m", "merge")
    first, rest = box.ask("[repo.log({ limit: 3 }), repo.log({ limit: 1, offset: 3 })]")
    commits = first["commits"] + rest["commits"]
    assert [each["id"] for each in commits] == box.git("rev-list", "HEAD").split()
    assert (first["nextOffset"], rest["nextOffset"]) == (3, None)
    assert (commits[2]["message"], commits[2]["authorName"]) == (
        "side\n\nwith a body\n",
        "Zoë Native",
    )


def test_each_kind_of_revision(box):
    first = box.git("rev-parse", "HEAD")
    box.git("tag", "light")
    box.git("tag", "-a", "v1", "-m", "one")
    box.git("update-ref", "refs/remotes/origin/main", "HEAD")
    commit(box.repo, {"dir/b.txt": "later", "link": Path("a.txt")})
    revisions = [first, "light", "v1", "refs/tags/v1", "origin/main", "main", "HEAD"]
    shown = f'{literal(revisions)}.map((each) => repo.show(each, "dir/b.txt").length)'
    assert box.ask(shown) == [2, 2, 2, 2, 2, 5, 5]
    assert bytes(box.ask('[...repo.show("HEAD", "link")]')) == b"a.txt"
    box.do('repo.createBranch("from-tag", "v1");')
    assert box.git("rev-parse", "from-tag") == first


def test_patches_are_those_of_git(box):
    def native(*arguments):
        patch = git_bytes(box.repo, "diff", "--no-renames", *arguments, "--", ".", ":!*.bin")
        lines = patch.decode().split("\n")
        return "\n".join(line for line in lines if not line.startswith("index "))

    commit(box.repo, {"a b": "1\n", 'q"é\t': "1\n", "run": "", "kind": "x\n", "nul.bin": "a"})
    box.git("branch", "before")
    edited = LINES.replace("line 3\n", "").replace("line 30", "😀").rstrip()
    write(box.repo, {"a.txt": edited, "a b": "2\r\n", 'q"é\t': None, "kind": Path("run")})
    write(box.repo, {"nul.bin": "a\0", "latin.bin": b"\xe9", "empty": "", "new": "n\n"})
    (box.repo / "run").chmod(0o755)
    assert box.ask("repo.diff()") == {"patch": native(), "binaryPaths": ["nul.bin"]}
    staged = box.do('repo.add(["."]); return repo.diff({ mode: "staged" });')
    assert staged == {"patch": native("--cached"), "binaryPaths": ["latin.bin", "nul.bin"]}
    between = 'repo.commit("m"); return repo.diff({ mode: "refs", from: "main", to: "before" });'
    assert box.do(between)["patch"] == native("main", "before")


def test_remotes_are_stored_in_one_form_and_shown_without_credentials(box):
    config = box.repo / ".git/config"
    config.write_text(config.read_text() + '# mine\n[alias]\n\tx = "!a; b"')
    box.git("remote", "add", "native", "https://me:hunter2@host.test/a.git?key=hunter2")
    box.do('repo.addRemote("up", "HTTPS://Host.Test:443/x/../a;b c.git");')
    assert box.ask("repo.remotes()") == [
        {"name": "native", "url": "https://host.test/a.git"},
        {"name": "up", "url": "https://host.test/a;b%20c.git"},
    ]
    assert "hunter2" not in box.refusal('repo.fetch("native")')
    box.do('repo.setRemoteUrl("native", "https://other.test/b");')
    assert box.git("remote", "get-url", "native") == "https://other.test/b"
    assert box.git("remote", "get-url", "up") == "https://host.test/a;b%20c.git"
    assert '# mine\n[alias]\n\tx = "!a; b"' in config.read_text()


# Repositories as standard Git leaves them


@pytest.mark.parametrize("offsets", ["true", "false"])
def test_a_packed_repository(box, offsets):
    texts = [LINES * 20 + "more\n" * count for count in range(8)]
    ids = [commit(box.repo, {"a.txt": text}) for text in texts]
    box.git("branch", "old/one", ids[0])
    box.git("-c", f"repack.useDeltaBaseOffset={offsets}", "gc", "--aggressive")
    sizes = box.ask(f'{literal(ids)}.map((id) => repo.show(id, "a.txt").length)')
    assert sizes == [len(text) for text in texts]
    assert "cannot exist beside `old/one`" in box.refusal('repo.createBranch("old");')
    box.do('repo.switchBranch("old/one"); fs.writeText("/repo/n", ""); repo.add(["n"]);')
    id = box.do('repo.commit("on top")')
    assert box.ask("repo.branches()") == [
        {"name": "main", "id": ids[-1], "current": False},
        {"name": "old/one", "id": id, "current": True},
    ]


@pytest.mark.parametrize(
    "command",
    [
        "update-index --index-version 4",
        "add --intent-to-add new",
        "update-index --assume-unchanged a.txt",
        "update-index --skip-worktree a.txt",
        "rm --cached dir/b.txt",
        "config core.filemode false",
        "checkout --detach",
        "init nested",
    ],
)
def test_states_that_only_git_can_make(box, command):
    commit(box.repo, {"d" * 200 + "/f": "", "other": ""})
    write(box.repo, {"a.txt": "changed", "new": "n", "other": "changed"})
    (box.repo / "dir/b.txt").chmod(0o755)
    box.git(*command.split())
    box.verify()
    before = box.git("status", "--porcelain").replace(" M other", "M  other").split("\n")
    box.do('repo.add(["other"]);')
    assert box.git("status", "--porcelain").split("\n") == before


def test_a_name_that_is_not_utf8_is_kept(box):
    write(box.repo, {os.fsdecode(b"caf\xe9"): "x"})
    box.do('repo.add(["."]);')
    assert b"caf\xe9\0" in git_bytes(box.repo, "ls-files", "-z")


def test_an_unfinished_merge_can_be_read_and_not_changed(box):
    box.git("switch", "-c", "side")
    commit(box.repo, {"a.txt": "side"})
    box.git("switch", "main")
    commit(box.repo, {"a.txt": "main"})
    box.git("merge", "side", check=False)
    assert box.ask("repo.status().entries[0].staged") == "conflicted"
    assert "merge is unfinished" in box.refusal('repo.add(["."]);')
    box.git("merge", "--quit")
    assert "has a conflict" in box.refusal('repo.commit("m")')
    box.do('repo.add(["a.txt"]); repo.commit("settled");')


@pytest.mark.parametrize(
    ("command", "said"),
    [
        ("update-index --split-index", "split or sparse index"),
        (f"update-index --add --cacheinfo 160000,{'1' * 40},lib", "submodule at `lib`"),
        ("config extensions.objectFormat sha256", "sha256"),
        ("config remote.origin.promisor true", "partial clone"),
        ("init --separate-git-dir ../elsewhere", "linked worktree"),
    ],
)
def test_unsupported_layouts_are_named(box, command, said):
    box.git(*command.split())
    assert said in box.refusal("repo.status()")


def test_nothing_runs_and_no_other_configuration_is_read(box, tmp_path, monkeypatch):
    mark, other = tmp_path / "ran", tmp_path / "config"
    other.write_text('[remote "leak"]\n\turl = https://leak.test/\n[user]\n\tname = Host\n')
    monkeypatch.setenv("GIT_CONFIG_GLOBAL", str(other))
    box.git("config", "include.path", other)
    box.git("config", "filter.spy.clean", f"touch {mark}")
    write(box.repo, {".gitattributes": "* filter=spy text\n", "crlf": "a\r\n"})
    for hook in ("pre-commit", "post-commit", "post-checkout"):
        write(box.repo, {f".git/hooks/{hook}": f"#!/bin/sh\ntouch {mark}\n"})
        (box.repo / ".git/hooks" / hook).chmod(0o755)
    seen = box.ask(
        'repo.add(["."]); repo.commit("m"); repo.switchBranch("main");'
        "const author = repo.log().commits[0].authorName;"
        'return [repo.remotes(), author, repo.show("HEAD", "crlf").length];'
    )
    assert seen == [[], "Notes Bot", 3]
    assert not mark.exists()


@pytest.mark.parametrize("pattern", ["index", "HEAD", "objects/pack/*.pack", "objects/pack/*.idx"])
def test_damage_is_an_ordinary_error(box, pattern):
    box.git("gc")
    (path,) = (box.repo / ".git").glob(pattern)
    write(path.parent, {path.name: path.read_bytes()[:3] + b"\xff" * 40})
    assert "damaged" in box.refusal("repo.status()")


# Refusals


@pytest.mark.parametrize(
    ("code", "said"),
    [
        ('Repository.open("/repo/dir");', "not a repository"),
        ('Repository.open("/missing");', "not a repository"),
        ('Repository.open("/link");', "symbolic link"),
        ('Repository.init("/link/new");', "symbolic link"),
        ('Repository.init("/repo");', "already a repository"),
        ('Repository.init("/repo/.git/hooks");', "part of a .git directory"),
        ('Repository.init("/repo/a.txt");', "not a directory"),
        ('Repository.init("/new", { branch: "a..b" });', "not a valid branch name"),
        ("repo.add([]);", "1 to 10,000 paths"),
        ('repo.add(new Array<string>(10001).fill("a.txt"));', "1 to 10,000 paths"),
        ('repo.add(["a.txt", "missing"]);', "`missing` matches no file"),
        ('repo.add(["/repo/a.txt"]);', "relative to the repository"),
        ('repo.add([".git/config"]);', "without `..` or `.git`"),
        ('repo.add([""]);', "not a path"),
        ('repo.commit(" \\n")', "blank"),
        ('repo.commit("a\\0b")', "NUL"),
        ('repo.commit("m")', "nothing is staged"),
        ("repo.log({ limit: 0 })", "from 1 to 1000"),
        ("repo.log({ limit: 1001 })", "from 1 to 1000"),
        ("repo.log({ offset: 0.5 })", "whole number"),
        ("repo.log({ offset: NaN })", "whole number"),
        ('repo.diff({ mode: "cached" })', '"staged"'),
        ('repo.diff({ mode: "refs", from: "HEAD" })', "from, to"),
        ('repo.diff({ from: "HEAD", to: "HEAD" })', 'mode: "refs"'),
        ('repo.show("HEAD~1", "a.txt").length', "without `~` or `^`"),
        ('repo.show("../../config", "a.txt").length', "no revision"),
        (f'repo.show("{"0" * 40}", "a.txt").length', "no object"),
        ('repo.show("HEAD", "dir").length', "is a directory"),
        ('repo.show("HEAD", "a.txt/x").length', "no file"),
        ('repo.createBranch("main");', "already exists"),
        ('repo.createBranch("main/sub");', "cannot exist beside `main`"),
        ('repo.createBranch("HEAD");', "not a valid branch name"),
        ('repo.createBranch("é".repeat(126));', "250 bytes"),
        ('repo.switchBranch("other");', "no local branch"),
        ('repo.setRemoteUrl("origin", "https://a.test/");', "no remote `origin`"),
        ('repo.addRemote("a\\nb", "https://a.test/");', "not a valid remote name"),
        ("repo.fetch()", "no remote `origin`"),
        *[
            (f'repo.addRemote("origin", {literal(url)});', "https://host/path")
            for url in [
                "http://a.test/",
                "git@a.test:b",
                "https://u@a.test/",
                " https:u@a.test",
                "https://a.test/?",
                "https://a.test/#x",
                'https://a.test/"',
                "https://a.test\\b",
                "https://a.test/\n[core]",
            ]
        ],
    ],
)
def test_refusal(box, code, said):
    write(box.root, {"link": Path("repo")})
    assert said in box.refusal(code)


@pytest.mark.parametrize(
    ("files", "said"),
    [
        ({"A.txt": ""}, "differ only in case"),
        ({"DIR/x": ""}, "differ only in case"),
        ({"git~1/x": ""}, "without `..` or `.git`"),
        ({"lib/.git/HEAD": ""}, "submodule"),
        ({"d/" * 65 + "f": ""}, "at most 64 deep"),
    ],
)
def test_what_cannot_be_staged(box, files, said):
    write(box.repo, files | {"fine": "new"})
    assert said in box.refusal('repo.add(["."]);')


@pytest.mark.parametrize("name", ["a.txt", "untracked", "ignored"])
def test_switching_needs_a_wholly_clean_tree(box, name):
    box.git("branch", "other")
    write(box.repo, {".git/info/exclude": "ignored", name: "precious"})
    assert f"not clean, at `{name}`" in box.refusal('repo.switchBranch("other");')


def test_an_empty_directory_gives_way_to_a_file(box):
    box.git("branch", "old")
    commit(box.repo, {"spot": "file"})
    box.do('repo.switchBranch("old");')
    (box.repo / "spot/inner").mkdir(parents=True)
    box.do('repo.switchBranch("main");')
    assert (box.repo / "spot").read_text() == "file"


def test_a_detached_head_takes_no_commit(box):
    box.git("checkout", "--detach")
    assert "detached" in box.refusal('repo.commit("m")')
    box.do('repo.createBranch("rescue"); repo.switchBranch("rescue");')


# Volumes and limits


def on_volume(box, **volume):
    box.blueprint = allowing(*CAPABILITIES, git=IDENTITY, vfs={"mode": "named", "volume": "v"})
    box.options = {"volumes": {"v": Volume(box.root, **volume)}}


def test_a_read_only_volume_can_only_be_read(box):
    on_volume(box, access="read_only")
    assert box.ask("repo.status().clean && repo.log().commits.length") == 1
    for code in ('repo.add(["."]);', 'repo.createBranch("b");', 'Repository.init("/new");'):
        assert box.failure(code).name == "PermissionDeniedError"


def test_a_switch_that_passes_the_quota_is_undone(box):
    box.git("branch", "small")
    commit(box.repo, {"a.txt": "changed", "dir/b.txt": None, "z/zeros": bytes(2 * MEGABYTE)})
    box.git("switch", "small")
    on_volume(box, access="read_write", size_limit=MEGABYTE)
    assert box.failure('repo.switchBranch("main");').name == "QuotaExceededError"


def test_an_add_that_runs_out_of_fuel_is_undone(box):
    write(box.repo, {f"new/{number}": str(number) for number in range(200)})
    assert box.failure('repo.add(["."]);', limits=Limits(fuel=150_000)).kind == "fuel_exhausted"


def test_a_file_larger_than_memory_is_streamed(box):
    limits = Limits(memory=2 * MEGABYTE)
    write(box.repo, {"big": "text\n" * MEGABYTE})
    box.do('repo.createBranch("old"); repo.add(["big"]); repo.commit("big");', limits=limits)
    box.do('repo.switchBranch("old"); repo.switchBranch("main");', limits=limits)
    for code in (
        'repo.show("HEAD", "big").length',
        'repo.diff({mode:"refs", from:"old", to:"main"})',
    ):
        assert "raise the `memory` limit" in box.refusal(code, limits=limits)


def test_garbage_does_not_count_against_working_data(box):
    commit(box.repo, {"big": bytes(3 * MEGABYTE)})
    shown = 'repo.show("HEAD", "big").length'
    assert (
        box.ask(f"{shown} + {shown} + {shown}", limits=Limits(memory=4 * MEGABYTE)) == 9 * MEGABYTE
    )


def test_waiting_for_the_lock_is_limited(box, monkeypatch):
    monkeypatch.setattr(budget, "SECONDS", 0.1)
    holder = os.open(box.repo, os.O_RDONLY)
    fcntl.flock(holder, fcntl.LOCK_EX)
    assert "timed out" in box.refusal("repo.status()")
    os.close(holder)
    box.verify()


def test_a_mount_point_may_be_a_repository_and_may_not_be_inside_one(box):
    mounts = {"/data/repo": {"mode": "named", "volume": "v"}}
    box.blueprint = allowing(
        *CAPABILITIES, git=IDENTITY, vfs={"mode": "ephemeral", "mounts": mounts}
    )
    box.options = {"volumes": {"v": Volume(box.repo, access="read_write")}}
    assert box.ask('Repository.open("/data/repo").status().clean')
    assert "mount point below it" in box.refusal('Repository.init("/data");')


def test_sessions_that_share_a_repository_lose_no_commit(box):
    def work(worker):
        return box.ask(
            f'for (let i = 0; i < 5; i++) {{ const name = "w{worker}-" + i;'
            'fs.writeText("/repo/" + name, name); repo.add([name]);'
            "try { repo.commit(name); }"
            'catch (e) { if (!e.message.includes("nothing is staged")) throw e; } };'
        )

    with ThreadPoolExecutor(3) as pool:
        list(pool.map(work, range(3)))
    box.verify()
    assert len(git(box.repo, "ls-tree", "--name-only", "HEAD").split()) == 2 + 15
