"""`Session.files`"""

import pytest

from submilli.errors import SessionError
from submilli.vfs import BadLink, Files, Filesystem, QuotaExceeded
from tests.vfs.support import Link, build, snapshot


@pytest.fixture
def files(root):
    return Files(Filesystem(root=root, size_limit=100))


@pytest.mark.parametrize(("mode", "fix"), [("none", "mode is none"), ("ephemeral", "per_session")])
def test_a_root_that_keeps_nothing_is_refused(mode, fix):
    with pytest.raises(SessionError, match=fix):
        Files(Filesystem(mode))


def test_text_goes_in_and_out_unchanged_but_for_a_bom(files):
    files.write_text("in/deep/a.csv", "\ufeffné\r\n")
    files.write_bytes("in/b", b"\xff")
    assert files.read_text("/in/deep/a.csv") == "né\r\n"
    assert files.read_bytes("in/b") == b"\xff"
    assert (files.exists("in"), files.exists("out")) == (True, False)


def test_the_host_may_change_a_git_directory(files, root):
    files.write_text("/repo/.git/HEAD", "x")
    files.remove("/repo", recursive=True)
    files.mkdir("/new/.git")
    assert snapshot(root) == {"new/.git": None}


def test_a_refused_write_leaves_no_parents_behind(files, root):
    with pytest.raises(QuotaExceeded):
        files.write_text("/a/b/c", "x" * 101)
    assert snapshot(root) == {}


def test_put_copies_files_and_trees_in(files, root, tmp_path):
    source = build(tmp_path / "project", {"a": "x", ".git/HEAD": "y", "link": Link("a")})
    files.put(source)
    files.put(source / "link", "/in/b")
    expected = {"project/a": "x", "project/.git/HEAD": "y", "project/link": "a", "in/b": "x"}
    assert snapshot(root) == expected


def test_a_refused_put_leaves_no_parents_behind(files, root, tmp_path):
    with pytest.raises(QuotaExceeded):
        files.put(build(tmp_path, {"big": "x" * 101}) / "big", "/a/b/c")
    assert snapshot(root) == {}


def test_get_copies_out_without_links(files, root, tmp_path):
    build(root, {"out/a": "x", "out/link": Link("../../private")})
    files.get("/out", tmp_path / "taken/tree")
    files.get("/out/a", tmp_path / "taken/file")
    assert snapshot(tmp_path / "taken") == {"tree/a": "x", "file": "x"}
    with pytest.raises(BadLink):
        files.get("/out/link", tmp_path / "taken/link")
