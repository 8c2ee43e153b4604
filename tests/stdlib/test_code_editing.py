"""`edit`, `insertAt` and `applyPatch`."""

from itertools import count

import pytest

import submilli
from tests.vfs.programs import blueprint, call, failure, run, value
from tests.vfs.support import Link, build, failing, snapshot

HEAD = "--- a\n+++ b\n"
NO_END = "\\ No newline at end of file\n"


@pytest.mark.parametrize(
    ("before", "function", "arguments", "after"),
    [
        ("a b\n", "edit", ["b", "$1 😀"], "a $1 😀\n"),
        ("\ufeffa\r\nb\r\n", "edit", ["a", "x"], "\ufeffx\r\nb\r\n"),
        ("\ufeffaaa a", "edit", ["aa", "b", True], "\ufeffba a"),
        ("x\n\n\nx\n\nx\n", "edit", ["x", "y", False, 3], "x\n\n\ny\n\nx\n"),
        ("x x\n\nx\n", "edit", ["x", "y", False, 99], "x x\n\ny\n"),
        ("  a\n    b\nc\n", "edit", ["a\n  b", "x\n\n  y"], "  x\n\n    y\nc\n"),
        ("a\n  b\n", "edit", ["    a\n      b\n", "    x\n  y\n"], "x\ny\n"),
        ("\tif\n\t\tb\n", "edit", ["  \tb", "  \tc"], "\tif\n\t\tc\n"),
        ("\ufeffa\r\nb\r\nc", "edit", ["a\nb", "x\ny\nz"], "\ufeffx\r\ny\r\nz\r\nc"),
        ("a\r\n  b", "edit", ["b \n", "x\ny\n"], "a\r\n  x\r\n  y"),
        ("a \nb\nc\n", "edit", ["a\nb\n", ""], "c\n"),
        ("a\n", "edit", ["a", "a"], "a\n"),
        ("\ufeffa\n", "insertAt", [1, "x"], "\ufeffxa\n"),
        ("a\r\nb\r\n", "insertAt", [2, "x\r\n"], "a\r\nx\r\nb\r\n"),
        ("a\nb", "insertAt", [3, "x"], "a\nbx"),
        ("", "insertAt", [1, "x"], "x"),
        pytest.param(
            "ab\n" * 20_000, "insertAt", [20_000, "x"], "ab\n" * 19_999 + "xab\n", id="far down"
        ),
        ("a\n", "applyPatch", [""], "a\n"),
        ("", "applyPatch", [HEAD + "@@ -0,0 +1 @@\n+x\n"], "x\n"),
        ("\ufeffa\nb\n", "applyPatch", [HEAD + "@@ -9 +9 @@\n-a\n+x\n"], "\ufeffx\nb\n"),
        ("ba\na\n", "applyPatch", [HEAD + "@@ -1 +1 @@ name\n-a\n+x\n" + NO_END], "ba\nx"),
        ("a\n\nb\n", "applyPatch", [HEAD + "@@ -1,3 +1,2 @@\n a\n\n-b\n"], "a\n\n"),
        ("-- a\nb\n", "applyPatch", [HEAD + "@@ -1 +1 @@\n--- a\n+++ b\n"], "++ b\nb\n"),
        (
            "a\nb\n",
            "applyPatch",
            [f"diff --git a/t b/t\nindex 1..2\n{HEAD}@@ -2 +2 @@\n-b\n+a\n@@ -1 +1 @@\n-a\n+b\n"],
            "b\na\n",
        ),
    ],
)
def test_edits(tmp_path, before, function, arguments, after):
    build(tmp_path, {"t": before})
    both = f"[{call(f'code.{function}', 't', *arguments)}, {call('code.diffText', before, after)}]"
    result, diff = value(tmp_path, both)
    assert snapshot(tmp_path) == {"t": after}
    assert result == {"success": True, "changed": before != after, "diff": diff, "diagnostics": []}


@pytest.mark.parametrize(
    ("before", "function", "arguments", "places", "cause"),
    [
        ("x\nx\n", "edit", ["x", "y"], [(0, 1), (0, 2)], "occurs 2 times"),
        ("aaa", "edit", ["aa", "y"], [(0, 1), (0, 1)], "occurs 2 times"),
        ("x\n\nx\n", "edit", ["x", "y", False, 2], [(0, 1), (0, 3)], "equally near line 2"),
        (" a\nb\n  a\n", "edit", ["a \n", "y"], [(0, 1), (0, 3)], "only in white space"),
        ("a\n  b\n", "edit", ["a\nb", "y"], [(0, 1)], "only in white space"),
        ("let a\nlet b = c\n", "edit", ["let b = d", "y"], [(0, 2)], "is 2: let b = c"),
        ("a b\r\nc\r\n", "edit", ["b\nc", "y"], [(0, 1)], "CRLF"),
        ("a\n\n", "edit", [" ", "y"], [(0, 0)], "not in the file"),
        ("a\n", "applyPatch", [HEAD + "@@ -1 +1 @@\n-b\n+c\n"], [(1, 0)], "not in the file"),
        ("a\r\n", "applyPatch", [HEAD + "@@ -1 +1 @@\n-a\n+c\n"], [(1, 0)], "CRLF"),
        ("a", "applyPatch", [HEAD + "@@ -1 +1 @@\n-a\n+c\n"], [(1, 0)], "No newline"),
        ("a\na\n", "applyPatch", [HEAD + "@@ -1 +1 @@\n-a\n+c\n"], [(1, 0)], "more than once"),
        ("a\n", "applyPatch", [HEAD + "@@ -1,0 +2 @@\n+c\n"], [(1, 0)], "only an empty file"),
        ("a\n", "applyPatch", [HEAD + "@@ -1 +1 @@\n-a\n+c\n" * 2], [(2, 0)], "overlaps hunk 1"),
        (
            "a\n",
            "applyPatch",
            [HEAD + "@@ -1 +1 @@\n-a\n+b\n@@ -1 +1 @@\n-b\n+c\n"],
            [(2, 0)],
            "not in the file",
        ),
    ],
)
def test_a_change_that_cannot_be_placed(tmp_path, before, function, arguments, places, cause):
    result = value(build(tmp_path, {"t": before}), call(f"code.{function}", "t", *arguments))
    diagnostics = result.pop("diagnostics")
    assert result == {"success": False, "changed": False, "diff": ""}
    assert [(each["hunk"], each["line"]) for each in diagnostics] == places
    assert cause in diagnostics[0]["message"]
    assert snapshot(tmp_path) == {"t": before}


@pytest.mark.parametrize(
    ("function", "arguments", "cause"),
    [
        ("edit", ["t", "", "x"], "oldString is empty"),
        ("edit", ["t", "a", "x", True, 1], "not both"),
        ("edit", ["t", "a", "x", False, -1], "nearLine must be"),
        ("edit", ["t", "a", "x"], "more than 1000 times"),
        ("edit", ["t", "b", "\ud800"], "newString holds half"),
        ("edit", ["gone", "a", "x"], "/gone does not exist"),
        ("edit", ["latin", "a", "x"], "not UTF-8"),
        ("edit", [".git/config", "a", "x"], ".git directory"),
        ("insertAt", ["t", 3, "x"], "from 1 to 2, not 3"),
        ("applyPatch", ["t", "@@ -1 +1 @@\n-a\n+b\n"], "must start with"),
        ("applyPatch", ["t", HEAD], "no hunks"),
        ("applyPatch", ["t", HEAD + "-a\n"], "expected a hunk header"),
        ("applyPatch", ["t", HEAD + "@@ -1 +1 @@\n-a\n+b"], "must end with a line feed"),
        ("applyPatch", ["t", HEAD + "@@ -1,2 +1 @@\n-a\n+b\n"], "counts 2 old and 1 new"),
        ("applyPatch", ["t", HEAD + "@@ -1 +1 @@\na\n"], "each line of hunk 1"),
        ("applyPatch", ["t", HEAD + f"@@ -1,2 +0,0 @@\n-a\n{NO_END}-b\n"], "goes on after"),
    ],
)
def test_malformed_requests_throw(tmp_path, function, arguments, cause):
    before = snapshot(
        build(tmp_path, {"t": "a" * 1001 + "b", "latin": b"a\xe9", ".git/config": "a"})
    )
    error = failure(tmp_path, call(f"code.{function}", *arguments))
    assert (error.name, cause in error.message) == ("Error", True), error.message
    assert snapshot(tmp_path) == before


@pytest.mark.parametrize("replacement", [["a", "b"], ["a", "a"], ["missing", "b"]])
def test_the_write_is_checked_whatever_the_outcome(tmp_path, replacement):
    statement = call("code.edit", "t", *replacement)
    result = run(build(tmp_path, {"t": "a"}), statement, blueprint(("deny", "fs.write")))
    assert [each.capability for each in result.calls] == ["fs.read", "fs.write"]
    assert result.error.kind == "permission_denied"
    assert snapshot(tmp_path) == {"t": "a"}


def test_an_approver_sees_the_diff_and_a_change_meanwhile_is_not_lost(tmp_path):
    seen = []

    def approve(request):
        seen.append(request.context)
        (tmp_path / "t").write_text("theirs\n")
        return True

    build(tmp_path, {"t": "a\n"})
    policy = blueprint(("ask-human", "fs.write"))
    error = failure(tmp_path, 'code.edit("t", "a", "😀")', policy, approve=approve)
    assert seen == [{"path": "/t", "length": 5, "diff": HEAD + "@@ -1,1 +1,1 @@\n-a\n+😀\n"}]
    assert "changed by someone else" in error.message
    assert snapshot(tmp_path) == {"t": "theirs\n"}


def test_an_edit_keeps_the_mode_and_the_link_that_it_came_by(tmp_path):
    build(tmp_path, {"script": "a", "link": Link("script")})
    (tmp_path / "script").chmod(0o755)
    assert value(tmp_path, 'code.edit("link", "a", "b").changed')
    assert snapshot(tmp_path) == {"script": "b", "link": "script"}
    assert (tmp_path / "script").stat().st_mode & 0o777 == 0o755


def test_an_edit_that_the_disk_or_the_quota_refuses_changes_nothing(tmp_path, monkeypatch):
    build(tmp_path, {"t": "a"})
    statement = 'code.edit("t", "a", "longer")'
    policy = blueprint(vfs={"mode": "per_session", "size_limit": 5})
    assert failure(tmp_path, statement, policy).name == "QuotaExceededError"
    for nth in count(1):
        assert snapshot(tmp_path) == {"t": "a"}
        with failing(monkeypatch, nth) as failed:
            result = run(tmp_path, statement)
        if not failed:
            break
        assert result.error.message == "code.edit: /t: no space left on device"
    assert (nth > 3, snapshot(tmp_path)) == (True, {"t": "longer"})


@pytest.mark.parametrize("line", ["const a = b(c);\n", "const a = b(c);"])
def test_a_miss_in_a_large_file_is_a_diagnostic_not_the_end_of_the_run(tmp_path, line):
    build(tmp_path, {"t": line * 30_000})
    limits = submilli.Limits(memory=2**22)
    assert value(tmp_path, 'code.edit("t", "let a", "").diagnostics[0].line', limits=limits) == 1


def test_a_small_edit_of_a_large_file_fits_the_default_limits(tmp_path):
    build(tmp_path, {"t": "".join(f"line {number}\n" for number in range(600_000))})
    diff = value(tmp_path, 'code.edit("t", "line 300000", "changed").diff')
    assert diff.startswith(HEAD + "@@ -299998,7 +299998,7 @@\n line 299997\n")
