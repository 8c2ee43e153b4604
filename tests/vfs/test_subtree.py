import pytest

from submilli.vfs import BadLink, FileError, Filesystem, QuotaExceeded, Subtree
from tests.vfs.support import Link, attach, build, snapshot

TREE = {"repo/.git/HEAD": "main", "repo/d/a": "text", "repo/link": Link("d")}


@pytest.fixture
def tree(root, tmp_path):
    mounts = {"/repo/m": attach(tmp_path / "volume")}
    return Subtree(Filesystem(root=build(root, TREE), size_limit=20, mounts=mounts), "/repo")


def test_reading(tree):
    assert [entry.name for entry in tree.entries("")] == [".git", "d", "link", "m"]
    assert (tree.read_bytes("d/a"), tree.read_link("link")) == (b"text", "d")
    assert (tree.stat("d/a").st_size, tree.stat("gone")) == (4, None)
    assert (tree.real_path(), tree.free_space()) == ("/repo", 12)
    with tree.open(".git/HEAD") as file:
        assert file.read() == b"main"


@pytest.mark.parametrize("path", ["../x", "d/./a", "a\0", "m/x"])
def test_paths_cannot_leave(tree, path):
    with pytest.raises(FileError, match=r"not a plain path|another volume"):
        tree.stat(path)


def test_no_link_is_followed(tree):
    with pytest.raises(BadLink):
        tree.read_bytes("link/a")


def test_a_transaction_keeps_all_its_changes(tree, root):
    with tree.transaction() as change:
        change.write(".git/HEAD", b"other")
        change.write("d/a", b"first")
        change.rename("d/a", "e/b")
        change.symlink("link", "e")
        change.symlink("other", "e")
        change.remove("other")
        change.remove("gone")
        for name in ("d", "e", "link"):
            change.prune(name)
    assert snapshot(root) == {"repo/.git/HEAD": "other", "repo/e/b": "first", "repo/link": "e"}
    assert tree.free_space() == 10


@pytest.mark.parametrize(
    ("last_step", "failure"),
    [
        (lambda change: change.write("big", b"x" * 21), QuotaExceeded),
        (lambda change: change.reserve(21), QuotaExceeded),
        (lambda change: change.symlink("bad", "a\0"), FileError),
        (lambda change: change.symlink("new", "directory"), FileError),
        (lambda change: 1 / 0, ZeroDivisionError),
    ],
)
def test_a_transaction_that_fails_keeps_none(tree, root, last_step, failure):
    with pytest.raises(failure), tree.transaction() as change:
        change.write("d/a", b"1")
        change.remove("d")
        change.write("d", b"2")
        change.write("new/file", b"3")
        last_step(change)
    assert snapshot(root) == TREE
    assert tree.free_space() == 12


def test_parents_that_someone_else_made_are_not_undone(tree, root, monkeypatch):
    locate = tree.locate

    def racing(relative):
        place = locate(relative)
        (root / "repo/theirs").mkdir()
        return place

    monkeypatch.setattr(tree, "locate", racing)
    with pytest.raises(ZeroDivisionError), tree.transaction() as change:
        change.write("theirs/mine", b"x")
        raise ZeroDivisionError
    assert snapshot(root) == {**TREE, "repo/theirs": None}
