import errno
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import pytest

from submilli.vfs import QuotaExceeded, Writer
from tests.vfs.support import Guest, attach, build, failing, snapshot


def test_a_change_may_reach_the_limit_but_not_pass_it(root):
    tree = {"d/a": "1234", "d/b": "12"}
    guest = Guest(build(root, tree), size_limit=10)
    for act in (
        lambda: guest.write("/c", "12345"),
        lambda: guest.write("/d/a", "123456789"),
        lambda: guest.append("/d/a", "12345"),
        lambda: guest.append("/c", "12345"),
        lambda: guest.copy("/d", "/e"),
    ):
        with pytest.raises(QuotaExceeded, match="size limit of 10 bytes leaves 4"):
            act()
        assert snapshot(root) == tree
    guest.write("/d/a", "12345678")
    assert guest.read("/d/a") == "12345678"


@pytest.mark.parametrize(
    "make_room",
    [
        lambda guest: guest.remove("/d/a"),
        lambda guest: guest.remove("/d"),
        lambda guest: guest.write("/d/a", ""),
        lambda guest: guest.move("/zero", "/d/a"),
    ],
)
def test_deleting_frees_space(make_room):
    guest = Guest(size_limit=4)
    guest.mkdir("/d")
    guest.write("/zero", "")
    guest.write("/d/a", "1234")
    make_room(guest)
    guest.write("/b", "1234")
    with pytest.raises(QuotaExceeded):
        guest.write("/c", "1")
    guest.filesystem.close()


def test_pending_bytes_count_until_they_are_discarded(root):
    guest = Guest(root, size_limit=4)
    with guest.at("/a") as place, Writer(place) as writer:
        writer.write(b"123")
        with pytest.raises(QuotaExceeded):
            guest.write("/b", "12")
    guest.write("/b", "1234")
    assert snapshot(root) == {"b": "1234"}


def test_room_that_the_host_made_is_found(root):
    guest = Guest(root, size_limit=4)
    guest.write("/a", "1234")
    (root / "a").unlink()
    guest.write("/b", "1234")
    assert snapshot(root) == {"b": "1234"}


def test_a_filesystem_that_cannot_be_measured_is_full(root, monkeypatch):
    guest = Guest(root, size_limit=100)
    with (
        failing(monkeypatch, calls=["scandir"], code=errno.EACCES),
        pytest.raises(QuotaExceeded, match="counts as full"),
    ):
        guest.write("/a")


def test_the_users_of_a_volume_share_its_limit(tmp_path):
    shared = attach(tmp_path / "volume", size_limit=100)
    guests = [Guest(mounts={"/m": shared._replace(sub_path=name)}) for name in "abcd"]

    def fill(guest):
        for number in range(20):
            with suppress(QuotaExceeded):
                guest.write(f"/m/{number}", "12345")

    with ThreadPoolExecutor(4) as pool:
        list(pool.map(fill, guests))
    assert sum(len(text or "") for text in snapshot(tmp_path / "volume").values()) == 100
    with pytest.raises(QuotaExceeded, match="shared with other runs"):
        guests[0].write("/m/last", "1")
