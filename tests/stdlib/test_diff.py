import json
import random
import subprocess

import pytest

from submilli.stdlib.diff import split_lines, text_hunks, unified_hunks
from tests.vfs.programs import call, failure, run, value
from tests.vfs.support import build, snapshot

NO_END = "\\ No newline at end of file\n"


def free(_):
    pass


def numbers(*values):
    return "".join(f"{number}\n" for number in values)


def random_pairs(count):
    """Short texts with few distinct lines, and now and then a long one changed throughout."""
    chance = random.Random(5)
    odd = ["", "a", "a\r", "\ufeffb", "é😀", "--- a", "+++ b", "@@ -1 +1 @@", "\\ x", " ", "\r\f"]
    for index in range(count):
        length = 1500 if index % 50 == 0 else chance.randrange(30)
        words = odd + [f"line {number}" for number in range(chance.choice([0, 20, 5000]))]
        old = chance.choices(words, k=length)
        new = old.copy()
        for _ in range(1 + chance.randrange(1 + length // 4)):
            start = chance.randrange(len(new) + 1)
            new[start : start + chance.randrange(3)] = chance.choices(words, k=chance.randrange(3))
        texts = ["\n".join(lines) + chance.choice(["\n", "\n", ""]) for lines in (old, new)]
        if texts[0] != texts[1]:
            yield texts


@pytest.mark.parametrize(
    ("old", "new", "hunks"),
    [
        ("a\n", "b\n", "@@ -1,1 +1,1 @@\n-a\n+b\n"),
        ("", "a\n", "@@ -0,0 +1,1 @@\n+a\n"),
        ("a\n", "", "@@ -1,1 +0,0 @@\n-a\n"),
        ("a", "a\n", f"@@ -1,1 +1,1 @@\n-a\n{NO_END}+a\n"),
        ("a\r\n", "a\n", "@@ -1,1 +1,1 @@\n-a\r\n+a\n"),
        ("\ud800\n", "", "@@ -1,1 +0,0 @@\n-\ud800\n"),
        ("a\nb\n", "x\na\nb\n", "@@ -1,2 +1,3 @@\n+x\n a\n b\n"),
        ("a\na\n", "a\na\na\n", "@@ -1,2 +1,3 @@\n a\n a\n+a\n"),
        (
            numbers(*range(1, 11)),
            numbers(1, 2, 3, 4, 6, 7, 8, 9, 10),
            "@@ -2,7 +2,6 @@\n 2\n 3\n 4\n-5\n 6\n 7\n 8\n",
        ),
        (
            numbers(*range(1, 10)),
            numbers(*range(2, 9)),
            "@@ -1,4 +1,3 @@\n-1\n 2\n 3\n 4\n@@ -6,4 +5,3 @@\n 6\n 7\n 8\n-9\n",
        ),
        (
            numbers(*range(1, 9)),
            numbers(*range(2, 8)),
            "@@ -1,8 +1,6 @@\n-1\n 2\n 3\n 4\n 5\n 6\n 7\n-8\n",
        ),
    ],
)
def test_hunks(old, new, hunks):
    assert "".join(text_hunks(old, new, free, free)) == hunks


@pytest.mark.parametrize(
    "hunks",
    [
        lambda old, new: text_hunks(old, new, free, free),
        lambda old, new: unified_hunks(split_lines(old), split_lines(new), free, git_style=True),
    ],
)
def test_git_applies_the_hunks(tmp_path, hunks):
    pairs = dict(enumerate(random_pairs(400)))
    build(tmp_path, {str(name): old for name, (old, _) in pairs.items()})
    patch = "".join(
        f"diff --git a/{name} b/{name}\n--- a/{name}\n+++ b/{name}\n{''.join(hunks(*pair))}"
        for name, pair in pairs.items()
    )
    command = ["git", "-c", "core.autocrlf=false", "apply", "--verbose", "--whitespace=nowarn"]
    done = subprocess.run(command, cwd=tmp_path, input=patch.encode(), capture_output=True)
    assert done.returncode == 0, done.stderr
    assert b"offset" not in done.stderr
    assert snapshot(tmp_path) == {str(name): new for name, (_, new) in pairs.items()}


def test_a_diff_applied_as_a_patch_gives_the_new_text_or_changes_nothing(tmp_path):
    pairs = list(random_pairs(300))
    build(tmp_path, {"pairs": json.dumps(pairs)})
    body = """
        const pairs = JSON.parse(fs.readText("pairs")!) as string[][];
        return pairs.map(([a, b], index) => {
            fs.writeText(`${index}`, a);
            return code.applyPatch(`${index}`, code.diffText(a, b)).success;
        });
    """
    successes = run(tmp_path, body).value
    files = snapshot(tmp_path)
    for index, (old, new) in enumerate(pairs):
        assert files[str(index)] == (new if successes[index] else old)
    assert sum(successes) > 0.9 * len(pairs)


def test_files_are_compared_as_they_are(tmp_path):
    build(tmp_path, {"a": "\ufeffx\n", "b": "x\n"})
    diffs = value(tmp_path, f"[{call('code.diffFiles', 'a', 'b')}, code.diffFiles('a', 'a')]")
    assert diffs == ["--- a\n+++ b\n@@ -1,1 +1,1 @@\n-\ufeffx\n+x\n", ""]


def test_too_many_lines_are_refused(tmp_path):
    error = failure(tmp_path, 'code.diffText("\\n".repeat(1000000), "x")')
    assert "more than 1000000 lines" in error.message
