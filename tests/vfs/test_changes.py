"""Writing, appending, making, removing, moving and copying."""

import errno
import os

import pytest

from submilli.vfs import FileError, NotFound, ReadOnly, Writer, changes, paths
from tests.vfs.support import Guest, Link, attach, build, failing, snapshot

TREE = {"file": "one", "d/a": "two", "d/e/b": "three", "empty": None}


def after(added, *removed):
    return {**{name: TREE[name] for name in TREE if name not in removed}, **added}


@pytest.mark.parametrize(
    ("operation", "arguments", "expected"),
    [
        ("write", ["/file"], after({"file": "new"})),
        ("write", ["/d/c"], after({"d/c": "new"})),
        ("append", ["/file"], after({"file": "onemore"})),
        ("append", ["/log"], after({"log": "more"})),
        ("mkdir", ["/x"], after({"x": None})),
        ("mkdir", ["/x/y/z", True], after({"x/y/z": None})),
        ("mkdir", ["/d", True], TREE),
        ("mkdir", ["/", True], TREE),
        ("remove", ["/file", False], after({}, "file")),
        ("remove", ["/empty", False], after({}, "empty")),
        ("remove", ["/d"], after({}, "d/a", "d/e/b")),
        ("move", ["/file", "/d/a"], after({"d/a": "one"}, "file")),
        ("move", ["/file", "/file"], TREE),
        ("move", ["/d/e", "/empty"], after({"empty/b": "three"}, "d/e/b", "empty")),
        ("copy", ["/file", "/d/a", False], after({"d/a": "one"})),
        ("copy", ["/d/e", "/x/y"], after({"x/y/b": "three"})),
        ("copy", ["/d/e", "/d"], after({"d/b": "three"})),
    ],
)
def test_changes(root, operation, arguments, expected):
    getattr(Guest(build(root, TREE)), operation)(*arguments)
    assert snapshot(root) == expected


@pytest.mark.parametrize(
    ("operation", "arguments", "cause"),
    [
        ("read", ["/d"], "/d is a directory, not a file"),
        ("read", ["/file/x"], "does not exist"),
        ("read", ["/" + "n" * 300], "does not exist"),
        ("write", ["/x/y"], 'fs.mkdir("/x", true)'),
        ("write", ["/file/y"], "/file is not a directory"),
        ("write", ["/d"], "is a directory"),
        ("write", ["/" + "n" * 300], "file name too long"),
        ("append", ["/x/y"], 'fs.mkdir("/x", true)'),
        ("append", ["/d"], "is a directory"),
        ("mkdir", ["/d"], "already exists"),
        ("mkdir", ["/file", True], "already exists"),
        ("mkdir", ["/file/x", True], "/file is not a directory"),
        ("mkdir", ["/x/y"], 'fs.mkdir("/x", true)'),
        ("mkdir", ["/x" * 257, True], "at most 256 deep"),
        ("remove", ["/gone"], "/gone does not exist"),
        ("remove", ["/d", False], "not empty"),
        ("remove", ["/"], "root directory"),
        ("move", ["/gone", "/x"], "/gone does not exist"),
        ("move", ["/file", "/x/y"], 'fs.mkdir("/x", true)'),
        ("move", ["/file", "/empty"], "not a directory to move into"),
        ("move", ["/d", "/file"], "cannot replace each other"),
        ("move", ["/empty", "/d"], "not empty"),
        ("move", ["/d", "/d/e/x"], "into itself"),
        ("copy", ["/gone", "/x"], "/gone does not exist"),
        ("copy", ["/d", "/x", False], "pass recursive"),
        ("copy", ["/file", "/file"], "onto or into itself"),
        ("copy", ["/d", "/d/e/x"], "onto or into itself"),
        ("copy", ["/file", "/x/y"], 'fs.mkdir("/x", true)'),
        ("copy", ["/file", "/d"], "is a directory"),
        ("copy", ["/d", "/file"], "is a file, not a directory"),
    ],
)
def test_refusals_name_the_cause_and_change_nothing(root, operation, arguments, cause):
    with pytest.raises(FileError) as caught:
        getattr(Guest(build(root, TREE)), operation)(*arguments)
    assert cause in str(caught.value)
    assert str(root) not in str(caught.value)
    assert snapshot(root) == TREE


@pytest.mark.parametrize(
    ("operation", "arguments"),
    [
        ("write", ["/repo/.git/config"]),
        ("write", ["/.GIT. "]),
        ("write", ["/inside/config"]),
        ("append", ["/config"]),
        ("mkdir", ["/x/.git/hooks", True]),
        ("remove", ["/repo/.git"]),
        ("remove", ["/repo"]),
        ("move", ["/repo", "/x"]),
        ("move", ["/repo/.git/config", "/x"]),
        ("move", ["/file", "/git~1"]),
        ("copy", ["/file", "/repo/.git/config"]),
        ("copy", ["/repo", "/x"]),
    ],
)
def test_git_directories_can_be_read_but_not_changed(root, operation, arguments):
    tree = {"file": "x", "repo/.git/config": "kept"}
    tree |= {"inside": Link("repo/.git"), "config": Link("repo/.git/config")}
    guest = Guest(build(root, tree))
    with pytest.raises(FileError, match=r"\.git directory"):
        getattr(guest, operation)(*arguments)
    assert snapshot(root) == tree
    assert guest.read("/repo/.git/config") == "kept"


@pytest.mark.parametrize("operation", ["write", "append", "remove"])
def test_a_file_with_several_hard_links_cannot_be_changed(root, tmp_path, operation):
    guest = Guest(build(root, {"d/file": "x"}))
    os.link(root / "d/file", tmp_path / "twin")
    for path in ["/d/file", "/d"] if operation == "remove" else ["/d/file"]:
        with pytest.raises(FileError, match="hard links"):
            getattr(guest, operation)(path)
    assert snapshot(root) == {"d/file": "x"}


def test_modes_are_kept(root):
    guest = Guest(build(root, {"script": "x", "private": "y"}))
    (root / "script").chmod(0o750)
    (root / "private").chmod(0o600)
    guest.write("/script")
    guest.copy("/script", "/again")
    guest.copy("/script", "/private")
    modes = [(root / name).stat().st_mode & 0o777 for name in ("script", "again", "private")]
    assert modes == [0o750, 0o750, 0o600]


def test_pipes_are_neither_read_replaced_nor_copied(root):
    guest = Guest(build(root, {"d": None}))
    os.mkfifo(root / "d/pipe")
    for act in (guest.read, guest.write, guest.append, lambda _: guest.copy("/d", "/e")):
        with pytest.raises(FileError, match="/d/pipe is a device, socket or pipe"):
            act("/d/pipe")


def test_a_writer_shows_nothing_before_it_commits(root):
    guest = Guest(build(root, {"d/file": "old"}))
    with guest.at("/d/file") as place, Writer(place) as writer:
        writer.write(b"new")
        assert guest.read("/d/file") == "old"
        with pytest.raises(FileError, match="close its writer first"):
            guest.remove("/d")
        guest.copy("/d", "/e")
        writer.commit()
    assert snapshot(root) == {"d/file": "new", "e/file": "old"}


def test_the_remains_of_a_killed_writer_do_not_block_for_ever(root, monkeypatch):
    monkeypatch.setattr(changes, "ABANDONED_AFTER", -1)
    Guest(build(root, {f"d/{paths.scratch_name()}": "half"})).remove("/d")
    assert snapshot(root) == {}


def test_a_writer_that_may_not_overwrite_checks_again_at_the_end(root):
    guest = Guest(root)
    with guest.at("/file") as place, Writer(place, overwrite=False) as writer:
        guest.write("/file", "first")
        with pytest.raises(FileError, match="already exists"):
            writer.commit()
    assert snapshot(root) == {"file": "first"}


@pytest.mark.parametrize("entries", [["a", "b", "c", "d"], ["a/b/c"]])
def test_a_removal_past_its_limits_deletes_nothing(root, monkeypatch, entries):
    monkeypatch.setattr(changes, "MAX_REMOVED_ENTRIES", 3)
    monkeypatch.setattr(changes, "MAX_REMOVED_DEPTH", 2)
    tree = {f"top/{name}": "x" for name in entries}
    with pytest.raises(FileError, match="remove it in parts"):
        Guest(build(root, tree)).remove("/top")
    assert snapshot(root) == tree


def test_moves_cannot_stack_up_a_tree_past_the_depth_limit(root):
    guest = Guest(root)
    guest.mkdir("/a" * 200, parents=True)
    guest.mkdir("/b" * 100, parents=True)
    with pytest.raises(FileError, match="at most 256 deep"):
        guest.move("/b", "/a" * 200 + "/b")


def test_a_host_tree_past_the_depth_limit_is_not_walked(root):
    build(root, {"a/" * (paths.MAX_DEPTH + 2): None})
    with pytest.raises(FileError, match="too long"):
        Guest(root).copy("/a", "/b")


def test_moves_between_volumes(root, tmp_path):
    guest = Guest(build(root, TREE), mounts={"/m": attach(tmp_path / "volume")})
    guest.move("/d", "/m/d")
    guest.move("/file", "/m/d/a")
    assert snapshot(root) == {"empty": None}
    assert snapshot(tmp_path / "volume") == {"d/a": "one", "d/e/b": "three"}


def test_a_move_between_devices_of_one_volume_copies(root, monkeypatch):
    guest = Guest(build(root, {"a": "x"}))
    with failing(monkeypatch, calls=["rename"], code=errno.EXDEV):
        guest.move("/a", "/b")
    assert snapshot(root) == {"b": "x"}


def test_both_remain_when_a_move_cannot_delete(root, tmp_path, monkeypatch):
    guest = Guest(build(root, {"a": "x"}), mounts={"/m": attach(tmp_path / "volume")})
    unlink = os.unlink

    def refuses_the_source(name, **options):
        if name == "a":
            raise PermissionError(errno.EACCES, "no", str(root))
        unlink(name, **options)

    monkeypatch.setattr(os, "unlink", refuses_the_source)
    with pytest.raises(FileError, match=r"^/a: permission denied$"):
        guest.move("/a", "/m/b")
    assert (guest.read("/a"), guest.read("/m/b")) == ("x", "x")


def test_a_read_only_volume_takes_no_change(root, tmp_path):
    volume = build(tmp_path / "volume", {"a": "x"})
    guest = Guest(build(root, {"b": "y"}), mounts={"/m": attach(volume, access="read_only")})
    for act in (guest.write, guest.append, guest.remove, lambda path: guest.move(path, "/c")):
        with pytest.raises(ReadOnly, match="the volume at /m is read-only"):
            act("/m/a")
    guest.mkdir("/m", parents=True)
    guest.copy("/m/a", "/c")
    assert [guest.filesystem.read_only_mount(path) for path in ("/m/a", "/ma")] == ["/m", None]


def test_a_file_that_vanishes_is_not_found(root):
    with Guest(build(root, {"a": "x"})).at("/a") as place:
        (root / "a").unlink()
        with pytest.raises(NotFound, match=r"^/a: no such file"):
            place.read()
