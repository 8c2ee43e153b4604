import pytest

from submilli.vfs import FileError, is_protected, normalize


@pytest.mark.parametrize(
    ("path", "cwd", "expected"),
    [
        ("", "/work", "/work"),
        ("a//b/./c/", "/", "/a/b/c"),
        ("../x", "/work/deep", "/work/x"),
        ("/a/../b", "/work", "/b"),
        ("/a/..", "/", "/"),
        ("a\\..\\b", "/", "/a\\..\\b"),
        ("...", "/", "/..."),
    ],
)
def test_paths_are_resolved_as_text(path, cwd, expected):
    assert normalize(path, cwd) == expected


@pytest.mark.parametrize(
    ("path", "cause"),
    [("/..", "climbs"), ("a/../../a", "climbs"), ("a\0b", "NUL"), ("a" * 4097, "at most 4096")],
)
def test_bad_paths_are_refused(path, cause):
    with pytest.raises(FileError, match=cause):
        normalize(path)


@pytest.mark.parametrize(
    "name", [".git", ".GIT", ".git. .", ".g\u200cit", "\ufeff.git", "GIT~1", ".git-submilli-x"]
)
def test_spellings_of_git_are_protected(name):
    assert is_protected(name)


@pytest.mark.parametrize("name", [".gitignore", ".github", "git", "a.git", "git~2"])
def test_neighbours_of_git_are_not(name):
    assert not is_protected(name)
