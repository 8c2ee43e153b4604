"""Modes, volumes, mounts and listings."""

import errno
import os

import pytest

from submilli.errors import SessionError
from submilli.vfs import (
    FileError,
    Files,
    Filesystem,
    Volume,
    VolumeError,
    declare_volumes,
    directories,
    disk,
)
from submilli.vfs.reader import BLOCK_SIZE
from tests.vfs.support import Guest, Link, attach, build, failing, snapshot


def test_mode_none_has_no_files():
    with pytest.raises(FileError, match="vfs mode is none"):
        Filesystem("none").resolve("/a")


def test_a_temporary_root_is_made_on_first_use_and_lasts_as_its_mode_says(tmp_path, monkeypatch):
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path))
    guest = Guest(cwd="/work/here")
    assert not os.listdir(tmp_path)
    guest.write("a")
    guest.filesystem.end_run()
    assert guest.read("/work/here/a") == "new"
    guest.filesystem.mode = "ephemeral"
    guest.filesystem.end_run()
    assert not os.listdir(tmp_path)
    guest.write("b")
    guest.filesystem.close()
    assert not os.listdir(tmp_path)
    with pytest.raises(FileError, match="has been closed"):
        guest.write("c")


def test_threads_that_race_for_a_temporary_root_get_the_same():
    store = Filesystem().root.store
    assert store._create() == store._create()
    store.discard(for_good=True)


def test_closing_leaves_a_host_root_in_place(root):
    Filesystem(root=build(root, {"a": "x"})).close()
    Filesystem().close()
    assert snapshot(root) == {"a": "x"}


def test_a_sub_path_and_a_working_directory_are_made(tmp_path):
    filesystem = Filesystem("named", volume=attach(tmp_path, "users/ann"), cwd="/notes")
    Files(filesystem).write_text("today", "x")
    assert snapshot(tmp_path) == {"users/ann/notes/today": "x"}


def test_a_sub_path_must_be_a_real_directory(tmp_path):
    build(tmp_path, {"bob": None, "ann": Link("bob")})
    for volume in (attach(tmp_path, "ann"), attach(tmp_path, "new", access="read_only")):
        with pytest.raises(SessionError, match="the subPath of the volume") as caught:
            Filesystem("named", volume=volume)
        assert str(tmp_path) not in str(caught.value)


def test_a_root_that_cannot_work_is_refused(root):
    for options, cause in [
        ({"mode": "named", "root": root}, "cannot be used with vfs mode named"),
        ({"root": root / "gone"}, "existing directory"),
        ({"root": root, "mounts": {"/m": attach(root / "inner")}}, "overlaps the volume"),
    ]:
        with pytest.raises(SessionError, match=cause):
            Filesystem(**options)


def test_volumes_are_checked_when_declared(root, tmp_path):
    for options, cause in [
        ({"directory": root, "access": "write"}, "access must be"),
        ({"directory": root, "size_limit": "1MB"}, "number of bytes"),
        ({"directory": root / "gone"}, "existing directory"),
    ]:
        with pytest.raises(VolumeError, match=cause):
            Volume(**options)
    build(tmp_path, {"alias": Link("root"), "other": None})
    with pytest.raises(VolumeError, match="'a' and 'b' overlap"):
        declare_volumes({"a": root, "b": tmp_path / "alias"})
    declared = declare_volumes({"a": root, "b": Volume(tmp_path / "other", size_limit=5)})
    assert repr(declared["a"]) == f"Volume({str(root)!r}, access='read_write', size_limit=None)"


@pytest.fixture
def mounted(root, tmp_path):
    volume = build(tmp_path / "volume", {"note": "x"})
    return Guest(build(root, {"file": "y"}), mounts={"/a/b/m": attach(volume)})


def test_the_way_to_a_mount_point_is_made_when_needed(mounted, root):
    listed = Files(mounted.filesystem).list("/", recursive=True)
    assert listed == ["/a", "/a/b", "/a/b/m", "/a/b/m/note", "/file"]
    assert snapshot(root) == {"file": "y"}
    mounted.write("/a/b/beside")
    assert snapshot(root) == {"file": "y", "a/b/beside": "new"}


def test_a_file_cannot_hide_a_mount_point(mounted, root):
    build(root, {"a": "in the way"})
    assert Files(mounted.filesystem).list("/a") == ["/a/b"]


@pytest.mark.parametrize("path", ["/", "/a", "/a/b", "/a/b/m"])
def test_mount_points_and_their_ancestors_stay(mounted, path):
    for act in (mounted.remove, lambda path: mounted.move(path, "/x")):
        with pytest.raises(FileError, match="cannot be removed, moved or replaced"):
            act(path)


def test_a_source_with_a_mount_point_is_not_copied(mounted):
    with pytest.raises(FileError, match="contains a mount point"):
        mounted.copy("/a", "/x")


def test_listings_are_sorted_and_enter_no_link(root):
    build(root, {"b/z": "", "b/.dot": "", "a.txt": "", "a/x": "", "c": Link("b")})
    build(root, {".git-submilli-tmp-0": "unfinished"})
    files = Files(Filesystem(root=root))
    assert files.list() == ["/a", "/a.txt", "/b", "/c"]
    assert files.list(recursive=True) == ["/a", "/a/x", "/a.txt", "/b", "/b/.dot", "/b/z", "/c"]
    assert files.list("/c") == ["/c/.dot", "/c/z"]


def test_a_listing_skips_what_it_cannot_read(root, monkeypatch):
    files = Files(Filesystem(root=build(root, {"a/x": "", "b/y": ""})))
    with failing(monkeypatch, 2, ["scandir"], errno.EACCES):
        assert files.list(recursive=True) == ["/a", "/b", "/b/y"]


def test_a_listing_skips_what_vanishes(root, monkeypatch):
    files = Files(Filesystem(root=build(root, {"a": "", "b": ""})))
    status_of = disk.status_of
    monkeypatch.setattr(disk, "status_of", lambda at, name: status_of(at, name.replace("a", "?")))
    assert files.list() == ["/b"]


def test_files_are_read_in_pieces(root):
    long_line = b"x" * (2 * BLOCK_SIZE) + b"\n"
    guest = Guest(build(root, {"a": b"one\n" + long_line + b"end", "b": b"line\n"}))
    with guest.at("/") as place, directories.Directory(place) as directory:
        with directory.reader("a") as reader:
            assert list(reader.line_blocks()) == [b"one\n", long_line, b"end"]
            assert reader.read(reader.size - 2, 10) == b"nd"
            os.truncate(root / "a", 2)
            assert list(reader.chunks(BLOCK_SIZE)) == [b"on"]
        with directory.reader("b") as reader:
            assert list(reader.line_blocks()) == [b"line\n"]
