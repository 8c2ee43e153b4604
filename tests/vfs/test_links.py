"""No link leads out of its volume, and rules see where a link does lead."""

import os
from contextlib import suppress
from itertools import count

import pytest

from submilli.vfs import BadLink, Costs, FileError, Files, NotFound, disk
from tests.vfs.support import Guest, Link, attach, build, snapshot

OUTSIDE = {"secret": "hidden", "sub/secret": "hidden"}

OPERATIONS = {
    "read": lambda guest, path: guest.read(f"{path}/secret"),
    "list": lambda guest, path: Files(guest.filesystem).list(path, recursive=True),
    "write": lambda guest, path: guest.write(f"{path}/secret"),
    "append": lambda guest, path: guest.append(f"{path}/secret"),
    "mkdir": lambda guest, path: guest.mkdir(f"{path}/made/too", parents=True),
    "remove": lambda guest, path: guest.remove(f"{path}/sub"),
    "move from": lambda guest, path: guest.move(f"{path}/secret", "/taken"),
    "move to": lambda guest, path: guest.move("/own", f"{path}/secret"),
    "copy from": lambda guest, path: guest.copy(f"{path}/sub", "/taken"),
    "copy to": lambda guest, path: guest.copy("/own", f"{path}/secret"),
}


@pytest.fixture
def outside(tmp_path):
    return build(tmp_path / "root-outside", OUTSIDE)


@pytest.mark.parametrize("operation", OPERATIONS)
def test_no_operation_follows_a_link_out(root, outside, operation):
    targets = ["../root-outside", "../root-outside/", "d/../../root-outside/.", "hop", "hop/"]
    targets += [str(outside), f"{outside}/", f"{root}/../root-outside"]
    links = {f"link{index}": Link(target) for index, target in enumerate(targets)}
    build(root, {"own": "x", "d": None, "hop": Link("../root-outside"), **links})
    guest = Guest(root)
    for link in links:
        with pytest.raises(BadLink, match="leads out") as caught:
            OPERATIONS[operation](guest, f"/{link}")
        assert "root-outside" not in str(caught.value)
    assert snapshot(outside) == OUTSIDE


@pytest.mark.parametrize("operation", OPERATIONS)
def test_a_link_swapped_in_at_any_moment_leads_nowhere(tmp_path, outside, monkeypatch, operation):
    for victim in ("d", "d/sub", "d/secret"):
        for moment in count(1):
            root = tmp_path / f"{victim.replace('/', '-')}-{moment}"
            build(root, {"own": "x", "d/secret": "mine", "d/sub/secret": "mine"})
            guest, calls = Guest(root), count(1)

            def swapping(real, root=root, victim=victim, calls=calls, moment=moment):
                def call(*args, **options):
                    if next(calls) == moment:
                        with suppress(FileNotFoundError):
                            os.replace(root / victim, root / "swapped")
                        os.symlink(outside / victim[2:], root / victim)
                    return real(*args, **options)

                return call

            result = None
            with monkeypatch.context() as patch, suppress(FileError):
                for name in ("open", "stat", "mkdir", "rename", "unlink"):
                    patch.setattr(os, name, swapping(getattr(os, name)))
                result = OPERATIONS[operation](guest, "/d")
            assert snapshot(outside) == OUTSIDE
            assert "hidden" not in [result, *snapshot(root).values()]
            if next(calls) <= moment:
                break


def test_a_directory_moved_out_is_no_way_up(root, outside):
    build(root, {"d/up": Link("../secret"), "secret": "mine"})

    class MovesTheDirectory(Costs):
        steps = count()

        def work(self, steps):
            if next(self.steps) == 1:
                (root / "d").rename(outside / "d")

    with Guest(root).at("/d/up", follow=True, costs=MovesTheDirectory()) as place:
        assert place.read() == b"mine"


def test_links_within_the_volume_are_followed(root):
    links = {
        "relative": Link("d/./file"),
        "absolute": Link(f"{root}/d/file"),
        "folder": Link("d/"),
        "d/up": Link("../d//file"),
    }
    guest = Guest(build(root, {"d/file": "text", **links}))
    for path in ("/relative", "/absolute", "/folder/file", "/folder/up"):
        assert (guest.real_path(path), guest.read(path)) == ("/d/file", "text")
    assert guest.real_path("/folder") == "/d"


@pytest.mark.parametrize(
    ("target", "cause"),
    [("link", "too many levels"), ("file/", "leads nowhere"), ("gone/../file", "leads nowhere")],
)
def test_broken_links(root, target, cause):
    guest = Guest(build(root, {"file": "x", "link": Link(target)}))
    with pytest.raises(BadLink, match=cause):
        guest.read("/link")
    assert not Files(guest.filesystem).exists("/link")


def test_a_dangling_link_is_a_missing_file(root):
    with pytest.raises(NotFound, match="/link does not exist"):
        Guest(build(root, {"link": Link("gone")})).read("/link")


def test_changes_concern_the_link_itself_except_append(root, outside):
    away = Link(outside / "secret")
    guest = Guest(build(root, {"a": away, "b": away, "c": away, "file": "x", "in": Link("file")}))
    guest.write("/a")
    guest.remove("/b")
    guest.move("/c", "/d")
    guest.copy("/d", "/e")
    guest.append("/in")
    assert snapshot(root) == {"a": "new", "d": away, "e": away, "file": "xmore", "in": "file"}
    assert snapshot(outside) == OUTSIDE


def test_a_link_stays_in_its_sub_path_and_mount(root, tmp_path):
    volume = build(tmp_path / "users", {"ann/peek": Link("../bob/note"), "bob/note": "private"})
    build(root, {"into": Link("m/peek")})
    guest = Guest(root, mounts={"/m": attach(volume, "ann")})
    for path in ("/m/peek", "/into"):
        with pytest.raises(BadLink, match="leads out"):
            guest.read(path)


def test_links_can_be_forbidden(root):
    guest = Guest(build(root, {"d/file": "x", "link": Link("d")}))
    with pytest.raises(BadLink, match="/link is a symbolic link"):
        guest.at("/link/file", links=False)


def test_a_pipe_that_takes_a_files_place_does_not_block(root):
    with Guest(build(root, {"file": "x"})).at("/file") as place:
        (root / "file").unlink()
        os.mkfifo(root / "file")
        with pytest.raises(FileError, match="not a regular file"):
            place.read()


def test_a_root_that_is_replaced_is_refused(root, outside):
    guest = Guest(root)
    root.rmdir()
    outside.rename(root)
    with pytest.raises(FileError, match="was replaced"):
        guest.read("/secret")


def test_the_real_path_has_the_stored_spelling(root, monkeypatch):
    build(root, {"Secret/caf\u00e9": "x", "other": "y"})
    exact = disk.status_of

    def ignoring_case(directory, name):
        wanted = name.casefold().replace("e\u0301", "\u00e9")
        stored = [each for each in os.listdir(directory) if each.casefold() == wanted]
        return exact(directory, stored[0] if stored else name)

    monkeypatch.setattr(disk, "status_of", ignoring_case)
    guest = Guest(root)
    for path in ("/sECRET/CAF\u00c9", "/Secret/cafe\u0301", "/Secret/caf\u00e9"):
        assert guest.real_path(path) == "/Secret/caf\u00e9"
    guest.move("/other", "/OTHER")
    assert sorted(os.listdir(root)) == ["OTHER", "Secret"]
