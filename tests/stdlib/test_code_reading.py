"""`read`, `search`, `glob` and `tree`."""

import os
import subprocess

import pytest

import submilli
from submilli.stdlib.code import walk
from tests.vfs.programs import blueprint, call, failure, run, value
from tests.vfs.support import Link, build

PROJECT = {
    "a.ts": "one\nTwo\ntwo\nthree\n",
    "a/b.ts": "\ufefftwo\r\n😀 two\r\n",
    "a/c/d.md": "two",
    "a/.hidden/e.ts": "two",
    "binary": b"two\n\0",
    "latin": b"two\n\xe9",
    "link": Link("a"),
}


def paths(listing):
    return [entry["path"] for entry in listing["entries"]]


@pytest.mark.parametrize(
    ("arguments", "numbers", "truncated"),
    [
        ([], range(1, 201), True),
        ([19_990, 5], range(19_990, 19_995), True),
        ([19_999, 2], [19_999, 20_000], False),
        ([8000, 4000], range(8000, 12_000), True),
        ([20_001, 1e300], [], False),
    ],
)
def test_read(tmp_path, arguments, numbers, truncated):
    build(tmp_path, {"t": "".join(f"é {number}\r\n" for number in range(1, 20_001))})
    lines = [{"line": number, "text": f"é {number}"} for number in numbers]
    page = value(tmp_path, call("code.read", "t", *arguments))
    assert page == {"path": "/t", "lines": lines, "truncated": truncated}


@pytest.mark.parametrize(
    ("pattern", "options", "hits"),
    [
        ("two", None, ["/a.ts:3", "/a/b.ts:1", "/a/b.ts:2", "/a/c/d.md:1"]),
        ("^two$", {"path": "a"}, ["/a/b.ts:1", "/a/c/d.md:1"]),
        ("TWO", {"caseSensitive": False, "include": ["*.ts"]}, ["/a.ts:2", "/a.ts:3"]),
        ("two", {"include": ["**/*.{ts,md}"], "exclude": ["a/*", "a.*"]}, ["/a/c/d.md:1"]),
        ("two", {"exclude": ["a/**"]}, ["/a.ts:3"]),
        ("one\\sTwo|[^x]{7}", {}, []),
        ("(?<=😀 )t", {}, ["/a/b.ts:2"]),
        ("e", {"path": "a.ts"}, ["/a.ts:1", "/a.ts:4"]),
    ],
)
def test_search(tmp_path, pattern, options, hits):
    found = value(build(tmp_path, PROJECT), call("code.search", pattern, options))
    assert [f"{match['path']}:{match['line']}" for match in found["matches"]] == hits
    assert (found["files"], found["counts"], found["truncated"]) == ([], [], False)


def test_search_quotes_the_lines_around_a_match(tmp_path):
    found = value(build(tmp_path, PROJECT), 'code.search("Two|😀", { context: 2 }).matches')
    assert found == [
        {
            "path": "/a.ts",
            "line": 2,
            "text": "Two",
            "before": [{"line": 1, "text": "one"}],
            "after": [{"line": 3, "text": "two"}, {"line": 4, "text": "three"}],
        },
        {
            "path": "/a/b.ts",
            "line": 2,
            "text": "😀 two",
            "before": [{"line": 1, "text": "two"}],
            "after": [],
        },
    ]


@pytest.mark.parametrize(("mode", "total"), [("matches", 4), ("files", 3), ("counts", 3)])
def test_search_is_truncated_only_if_a_further_result_exists(tmp_path, mode, total):
    searches = [call("code.search", "two", {"mode": mode, "limit": n}) for n in (total, total - 1)]
    whole, cut = value(build(tmp_path, PROJECT), f"[{', '.join(searches)}]")
    assert (whole["truncated"], cut["truncated"]) == (False, True)
    assert cut[mode] == whole[mode][:-1]


def test_search_streams_a_file_larger_than_memory(tmp_path):
    build(tmp_path, {"log": ("x" * 99 + "\n") * 40_000 + "hit\n", "zeros": b"\0" * 4_000_000})
    searches = '[code.search("hit").matches[0].line, code.search("^", { mode: "counts" }).counts]'
    found = value(tmp_path, searches, limits=submilli.Limits(memory=2**21))
    assert found == [40_001, [{"path": "/log", "count": 40_001}]]


@pytest.mark.parametrize(
    ("pattern", "expected"),
    [
        ("*.ts", ["/a.ts"]),
        ("**/*.ts", ["/a.ts", "/a/b.ts"]),
        ("/a/**", ["/a/b.ts", "/a/c/d.md"]),
        ("./a/?.[r-t]s", ["/a/b.ts"]),
        ("{a/c,x}/[!a].md", ["/a/c/d.md"]),
        ("a\\.ts", ["/a.ts"]),
        ("a/b.ts", ["/a/b.ts"]),
        ("a/.hidden/*", ["/a/.hidden/e.ts"]),
        ("A.TS", []),
        ("gone/*", []),
        ("a.ts/*", []),
        ("", []),
        ("*a" * 40 + "*b", []),
    ],
)
def test_glob(tmp_path, pattern, expected):
    build(tmp_path, {**PROJECT, "a" * 200: ""})
    assert sorted(paths(value(tmp_path, call("code.glob", pattern)))) == expected


def test_glob_puts_the_newest_first_and_breaks_ties_by_path(tmp_path):
    for name, second in {"b": 1, "d/a": 1, "a": 1, "c": 2}.items():
        os.utime(build(tmp_path, {name: ""}) / name, (second, second))
    listing = value(tmp_path, 'code.glob("**")')
    assert paths(listing) == ["/c", "/a", "/b", "/d/a"]
    assert listing["entries"][3] == {"path": "/d/a", "kind": "file", "depth": 2, "modifiedAt": 1000}


def test_tree(tmp_path):
    entries = value(build(tmp_path, PROJECT), 'code.tree("/", 2).entries')
    assert [(entry["path"], entry["kind"], entry["depth"]) for entry in entries] == [
        ("/a", "directory", 1),
        ("/a.ts", "file", 1),
        ("/a/b.ts", "file", 2),
        ("/a/c", "directory", 2),
        ("/binary", "file", 1),
        ("/latin", "file", 1),
        ("/link", "symlink", 1),
    ]


def test_listings_and_walks_have_limits(tmp_path, monkeypatch):
    build(tmp_path, {f"{number:04}": "" for number in range(1001)})
    for listing in value(tmp_path, '[code.tree("/"), code.glob("*")]'):
        assert (len(listing["entries"]), listing["truncated"]) == (1000, True)
    monkeypatch.setattr(walk, "MAX_VISITS", 1000)
    assert "more than 1000 entries" in failure(tmp_path, 'code.search("x")').message


IGNORES = {
    ".gitignore": "\ufeff# note\r\n*.log\r\n!keep.log\r\n/top\r\nbuild/\r\ndoc/*.md  \r\n"
    "**/gen/**\na/**/z\n\\#x\n\\!y\nspace\\ \n[0-9]*\n{p,q}\nbad\\\n!build/back\n",
    "sub/.gitignore": "!*.log\nkeep.log\n/only",
}
NAMES = (
    "a.log keep.log top build/x build/back doc/a.md doc/in/a.md gen/x a/z a/b/c/z #x !y space 1st "
    "p {p,q} bad only sub/a.log sub/keep.log sub/top sub/build sub/doc/a.md sub/only sub/in/only"
)


def test_ignore_files_mean_what_they_mean_to_git(tmp_path):
    build(tmp_path, {**IGNORES, **dict.fromkeys([*NAMES.split(), "space "], "")})
    git = ["git", "-C", tmp_path]
    subprocess.run([*git, "init", "-q"], check=True)
    listed = subprocess.check_output(
        [*git, "ls-files", "-oz", "--exclude-per-directory=.gitignore"]
    )
    expected = [f"/{name}" for name in listed.decode().split("\0")[:-1] if name not in IGNORES]
    everything, below = value(tmp_path, '[code.glob("**"), code.glob("sub/**")]')
    assert sorted(paths(everything)) == expected
    assert sorted(paths(below)) == [path for path in expected if path.startswith("/sub/")]


def test_any_ignore_verdict_beats_any_gitignore_verdict(tmp_path):
    build(
        tmp_path, {".ignore": "a\n!b", "d/.gitignore": "!a\nb\nc", "d/a": "", "d/b": "", "d/c": ""}
    )
    assert paths(value(tmp_path, 'code.tree("d")')) == ["/d/b"]


def test_a_denied_ignore_file_is_passed_over_above_the_start_but_not_inside(tmp_path):
    build(tmp_path, {".gitignore": "a", "d/a": ""})
    policy = blueprint(("deny", "fs.read"))
    assert paths(value(tmp_path, 'code.tree("d")', policy)) == ["/d/a"]
    assert failure(tmp_path, 'code.tree("/")', policy).kind == "permission_denied"


@pytest.mark.parametrize("capability", ["fs.list", "fs.stat", "fs.read"])
def test_a_denial_inside_the_tree_fails_the_call(tmp_path, capability):
    policy = blueprint(("deny", capability, 'path glob "/a/c*" and recursive == true'))
    before = len(os.listdir("/dev/fd"))
    result = run(build(tmp_path, PROJECT), 'code.search("two")', policy)
    assert result.error.kind == "permission_denied"
    assert len(os.listdir("/dev/fd")) <= before


@pytest.mark.parametrize(
    ("statement", "cause"),
    [
        ('code.read("a.ts", 0)', "offset must be a whole number, 1 or more, not 0"),
        ('code.read("a.ts", 1, 1.5)', "limit must be"),
        ('code.read("latin", 1, 1)', "/latin is not UTF-8"),
        ('code.read("a")', "is a directory"),
        ('code.read("\\ud800")', "path holds half of a surrogate pair"),
        ('code.search("(")', "Invalid regular expression"),
        ('code.search("x", { mode: "lines" })', "mode must be"),
        ('code.search("x", { limit: 1001 })', "from 1 to 1000"),
        ('code.search("x", { context: NaN })', "context must be"),
        ('code.search("x", { path: "gone" })', "/gone does not exist"),
        ('code.search("x", { path: "link" })', "/link is a symbolic link"),
        ('code.glob("link/c/*")', "/link is a symbolic link"),
        ('code.glob("{a,b}".repeat(9))', "at most 256 choices"),
        ('code.glob("?".repeat(2000))', "at most 1024 characters"),
        ('code.tree("a.ts")', "not a directory"),
        ('code.tree("/", -1)', "depth must be"),
    ],
)
def test_mistakes(tmp_path, statement, cause):
    error = failure(build(tmp_path, PROJECT), statement)
    assert (error.name, cause in error.message) == ("Error", True), error.message
    assert error.message.startswith(statement.partition("(")[0] + ": ")
