"""A disk that fails, at whichever step, changes nothing and gives away no host path."""

import errno
from itertools import count

import pytest

from submilli.vfs import FileError, Files, Subtree
from tests.vfs.support import Guest, Link, attach, build, failing, snapshot

TREE = {
    "root/file": "one",
    "root/d/a": "two",
    "root/d/e/b": "three",
    "root/d/link": Link("a"),
    "root/old/a": "four",
    "root/old/link": "five",
    "volume/kept": "six",
}
LIMIT = 1000


def in_one_transaction(guest):
    with Subtree(guest.filesystem, "/").transaction() as change:
        change.write("x/y/z", b"made")
        change.write("file", b"replaced")
        change.rename("d/a", "old/a")
        change.symlink("d/e/b", "elsewhere")
        change.remove("old")
        change.mkdir("last")


OPERATIONS = {
    "create": lambda guest: guest.write("/new"),
    "replace": lambda guest: guest.write("/file"),
    "append": lambda guest: guest.append("/file"),
    "append to new": lambda guest: guest.append("/new"),
    "mkdir": lambda guest: guest.mkdir("/x/y/z", parents=True),
    "move": lambda guest: guest.move("/file", "/d/a"),
    "move to a volume": lambda guest: guest.move("/d", "/m/d"),
    "copy": lambda guest: guest.copy("/file", "/d/a"),
    "copy a tree": lambda guest: guest.copy("/d", "/x/y"),
    "merge a tree": lambda guest: guest.copy("/d", "/old"),
    "host write": lambda guest: Files(guest.filesystem).write_text("/x/y/z", "text"),
    "transaction": in_one_transaction,
}


def open_guest(top):
    build(top, TREE)
    return Guest(top / "root", size_limit=LIMIT, mounts={"/m": attach(top / "volume")})


def assert_account_is_right(guest, top):
    used = sum(len(text) for text in snapshot(top / "root").values() if type(text) is str)
    assert Subtree(guest.filesystem, "/").free_space() == LIMIT - used


@pytest.mark.parametrize("operation", OPERATIONS)
def test_failing_the_nth_disk_write_changes_nothing(tmp_path, monkeypatch, operation):
    guest = open_guest(tmp_path)
    for nth in count(1):
        try:
            with failing(monkeypatch, nth) as failed:
                OPERATIONS[operation](guest)
        except FileError as error:
            assert str(error).endswith(": no space left on device")
            assert "host" not in str(error)
            assert snapshot(tmp_path) == TREE
            assert_account_is_right(guest, tmp_path)
        else:
            break
    assert nth > 1
    assert not failed
    assert snapshot(tmp_path) != TREE
    assert_account_is_right(guest, tmp_path)


@pytest.mark.parametrize("operation", OPERATIONS)
def test_no_failure_to_read_shows_a_host_path(tmp_path, monkeypatch, operation):
    calls = ("open", "stat", "readlink", "scandir", "preadv")
    for nth in count(1, 3):
        guest = open_guest(tmp_path / str(nth))
        with failing(monkeypatch, nth, calls, errno.EACCES, reading=True) as failed:
            try:
                OPERATIONS[operation](guest)
            except FileError as error:
                assert "/host" not in str(error)
                assert error.__cause__ is None
        if not failed:
            break
