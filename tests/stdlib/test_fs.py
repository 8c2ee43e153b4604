import os

import pytest

import submilli
from tests.support import open_session, program
from tests.vfs.programs import IMPORTS, blueprint, call, failure, run, value
from tests.vfs.support import Link, build, snapshot

TREE = {
    "a.txt": "héllo",
    "d/b.txt": "x",
    "d/.dot": "",
    "link": Link("a.txt"),
    "out": Link("../elsewhere"),
}


@pytest.mark.parametrize(
    ("expression", "expected"),
    [
        ("[fs.cwd(), fs.maxReadSize()]", ["/", 52_428_800]),
        ('["a.txt", "d/", "link", ""].map((path) => fs.exists(path))', [True] * 4),
        ('["gone", "a.txt/x", "out"].map((path) => fs.exists(path))', [False] * 3),
        ('["a.txt", "d", "link"].map((path) => fs.stat(path)!.size)', [6, 0, 0]),
        ('["d", "out"].map((path) => fs.stat(path)!.kind)', ["directory", "symlink"]),
        ('[fs.stat("gone/x"), fs.size("link")]', [None, 6]),
        ('Array.from(fs.read("d/b.txt")!)', [120]),
        ('Array.from(fs.readBytes("a.txt", 4, 100))', [108, 111]),
        ('fs.readBytes("a.txt", 100, 1).length', 0),
        ('[...fs.bytes("a.txt", 4)].map((chunk) => chunk.length)', [4, 2]),
        ('[...fs.lines("d/.dot")]', []),
        ('[...fs.list("/", false)].map((entry) => entry.name)', ["a.txt", "d", "link", "out"]),
        (
            '[...fs.list("d", true)]',
            [
                {"name": ".dot", "path": "/d/.dot", "kind": "file", "size": 0},
                {"name": "b.txt", "path": "/d/b.txt", "kind": "file", "size": 1},
            ],
        ),
    ],
)
def test_looking(tmp_path, expression, expected):
    assert value(build(tmp_path, TREE), expression) == expected


@pytest.mark.parametrize(
    ("statement", "name", "cause"),
    [
        ('fs.readText("gone")', "Error", "fs.readText: /gone does not exist"),
        ('fs.read("d")', "Error", "/d is a directory"),
        ('fs.size("d")', "Error", "/d is a directory"),
        ('fs.lines("gone")', "Error", "fs.lines: /gone does not exist"),
        ('fs.list("a.txt", false)', "Error", "not a directory"),
        ('fs.readText("out")', "Error", "leads out of its volume"),
        ('fs.readText("../x")', "Error", "climbs above the root"),
        ('fs.readText("a\\0")', "PermissionDeniedError", "NUL"),
        ('fs.writeText("x/y", "")', "Error", 'fs.mkdir("/x", true)'),
        ('fs.writer(".git")', "Error", ".git directory"),
        ('fs.readBytes("a.txt", -1, 1)', "RangeError", "offset"),
        ('fs.readBytes("a.txt", 0, 52428801)', "RangeError", "length"),
        ('fs.readBytes("a.txt", NaN, 1)', "RangeError", "NaN"),
        ('fs.bytes("a.txt", 0)', "RangeError", "chunkSize"),
        ("fs.readText(1 as any)", "TypeError", "path"),
    ],
)
def test_mistakes(tmp_path, statement, name, cause):
    error = failure(build(tmp_path, TREE), statement)
    assert (error.name, cause in error.message) == (name, True), error.message
    assert snapshot(tmp_path) == TREE


def test_writing_and_arranging(tmp_path):
    body = r"""
        fs.mkdir("a/b", true);
        fs.writeText("a/b/t", "😀\r\n\ud800");
        fs.appendText("a/b/t", "é");
        fs.write("raw", new Uint8Array([65, 66, 67]).subarray(1));
        fs.append("raw", new Uint8Array([68]));
        fs.copy("a", "c", true);
        fs.move("raw", "c/raw");
        fs.remove("a", true);
    """
    run(tmp_path, body).raise_for_error()
    assert snapshot(tmp_path) == {"c/b/t": "😀\r\n\ufffdé", "c/raw": "BCD"}


def test_characters_survive_the_edges_of_the_pieces(tmp_path):
    body = """
        const text = "a" + "😀é".repeat(70000);
        fs.writeText("t", text);
        return [fs.readText("t") === text, [...fs.lines("t")][0] === text, fs.size("t")];
    """
    assert run(tmp_path, body).value == [True, True, 420_001]


CSV = "name,city\nZoë,Málaga\n李,😀\n"


@pytest.mark.parametrize(
    "saved",
    [
        CSV,
        CSV[:-1],
        "\ufeff" + CSV,
        CSV.replace("\n", "\r\n"),
        "\ufeff" + CSV.replace("\n", "\r\n"),
    ],
)
def test_a_csv_saved_as_people_do_is_read_right(tmp_path, saved):
    build(tmp_path, {"données été.csv": saved})
    ways = """[
        [...fs.lines("données été.csv")],
        fs.readText("données été.csv")!.trim().split(/\\r?\\n/),
        code.read("données été.csv").lines.map((line) => line.text),
    ]"""
    assert value(tmp_path, ways) == [CSV.splitlines()] * 3


def test_only_one_bom_is_dropped_and_only_a_line_feed_ends_a_line(tmp_path):
    build(tmp_path, {"t": "\ufeff\ufeffa\rb\u2028c\n\n".encode() + b"\xff"})
    assert value(tmp_path, '[...fs.lines("t")]') == ["\ufeffa\rb\u2028c", "", "\ufffd"]


@pytest.mark.parametrize(
    ("content", "preview", "encoding", "ending"),
    [
        ("\ufeffa\r\nb".encode(), "a\r\nb", "utf-8", "crlf"),
        (b"\xff\xfea\0", "a\0", "utf-16le", "lf"),
        (b"\xfe\xff\0a", "\0a", "utf-16be", "lf"),
        (b"caf\xe9", "caf\ufffd", "latin1", "lf"),
        (b"a" * 255 + "é".encode(), "a" * 255, "utf-8", "lf"),
    ],
)
def test_peek(tmp_path, content, preview, encoding, ending):
    expected = {"preview": preview, "encoding": encoding, "lineEnding": ending}
    found = value(build(tmp_path, {"t": content}), 'fs.peek("t")')
    assert found == {**expected, "size": len(content)}


def test_a_file_past_the_read_size_is_null(tmp_path):
    os.truncate(build(tmp_path, {"big": ""}) / "big", 52_428_801)
    assert value(tmp_path, '[fs.read("big"), fs.readText("big")]') == [None, None]


def test_streams_pass_more_than_the_memory_limit(tmp_path):
    body = """
        const out = fs.writer("big");
        for (let i = 0; i < 4000; i++) out.writeLine("x".repeat(1999));
        out.close();
        let [characters, bytes] = [0, 0];
        for (const line of fs.lines("big")) characters += line.length;
        for (const chunk of fs.bytes("big", 65536)) bytes += chunk.length;
        return [characters, bytes];
    """
    limits = submilli.Limits(memory=2**21)
    assert run(tmp_path, body, limits=limits).value == [7_996_000, 8_000_000]
    assert failure(tmp_path, 'fs.readText("big")', limits=limits).kind == "memory_exhausted"


def test_a_writer_replaces_the_file_only_when_closed(tmp_path):
    body = """
        const [kept, dropped] = [fs.writer("a"), fs.writer("b")];
        kept.writeLine("new");
        kept.writeBytes(new Uint8Array([33]));
        dropped.writeLine("new");
        console.log(fs.readText("a"));
        kept.close();
        kept.close();
    """
    result = run(build(tmp_path, {"a": "old", "b": "old"}), body)
    assert "the writer of /a is closed" in result.error.message
    assert list(result.console) == ["old"]
    assert snapshot(tmp_path) == {"a": "new\n!", "b": "old"}


def test_a_writer_outlives_a_refused_line(tmp_path):
    body = """
        const out = fs.writer("a");
        out.writeLine("12345");
        try { out.writeLine("12345"); } catch (e) { out.close(); return (e as Error).name; }
        return "";
    """
    policy = blueprint(vfs={"mode": "per_session", "size_limit": 10})
    assert run(tmp_path, body, policy).value == "QuotaExceededError"
    assert snapshot(tmp_path) == {"a": "12345\n"}


def test_iterators_are_closed_by_loops_by_hand_and_by_the_end_of_the_run(tmp_path):
    build(tmp_path, {"t": "a\nb\n"})
    before = len(os.listdir("/dev/fd"))
    body = """
        for (let i = 0; i < 300; i++) for (const line of fs.lines("t")) break;
        const lines = fs.lines("t");
        lines.close!();
        lines.close!();
        return lines.next().done;
    """
    assert run(tmp_path, body).value is True
    error = failure(tmp_path, 'Array.from({ length: 300 }, () => fs.lines("t"));')
    assert "256 files are open" in error.message
    assert len(os.listdir("/dev/fd")) <= before


@pytest.mark.parametrize(
    ("statement", "capability", "context"),
    [
        ('fs.writeText("d/../n", "é")', "fs.write", {"path": "/n", "length": 2}),
        ('fs.writer("n")', "fs.write", {"path": "/n"}),
        ('fs.readBytes("a.txt", 1, 2)', "fs.read", {"path": "/a.txt", "length": 2}),
        ('fs.bytes("a.txt", 3)', "fs.read", {"path": "/a.txt", "chunkSize": 3}),
        ('fs.peek("a.txt")', "fs.stat", {"path": "/a.txt"}),
        ('fs.list("d/", true)', "fs.list", {"path": "/d", "recursive": True}),
        ('fs.mkdir("n", false)', "fs.mkdir", {"path": "/n", "recursive": False}),
        ('fs.remove("d", true)', "fs.remove", {"path": "/d", "recursive": True}),
        ('fs.move("d", "n")', "fs.move", {"from": "/d", "to": "/n"}),
        ('fs.copy("d", "n", true)', "fs.copy", {"from": "/d", "to": "/n", "recursive": True}),
    ],
)
def test_each_call_asks_once_and_a_denial_changes_nothing(tmp_path, statement, capability, context):
    result = run(build(tmp_path, TREE), statement, blueprint(("deny", capability)))
    assert result.error.kind == "permission_denied"
    assert [(each.capability, each.context) for each in result.calls] == [(capability, context)]
    assert snapshot(tmp_path) == TREE


@pytest.mark.parametrize(
    ("statement", "capability", "field"),
    [
        (call("fs.readText", "/public/way/key"), "fs.read", "path"),
        (call("fs.writeText", "/public/way/key", ""), "fs.write", "path"),
        (call("code.edit", "/public/way/key", "x", "y"), "fs.write", "path"),
        (call("fs.copy", "/public/way/key", "/taken", False), "fs.copy", "from"),
    ],
)
def test_a_link_does_not_get_round_a_rule(tmp_path, statement, capability, field):
    build(tmp_path, {"private/key": "x", "public/way": Link("../private")})
    policy = blueprint(("deny", capability, f'{field} glob "/private/*"'))
    assert failure(tmp_path, statement, policy).kind == "permission_denied"


def test_mounts(tmp_path):
    mount = {"mode": "named", "volume": "docs", "access": "read_only"}
    policy = blueprint(vfs={"mode": "per_session", "cwd": "/work", "mounts": {"/docs": mount}})
    volumes = {"docs": submilli.Volume(build(tmp_path, {"a": "text"}), size_limit=99)}
    with open_session(policy, volumes=volumes) as session:

        def outcome(body):
            return session.run(program(IMPORTS + body))

        assert outcome("return fs.info();").value == {
            "mode": "per_session",
            "access": "read_write",
            "volume": "",
            "sizeLimit": 2**30,
            "mounts": [{**mount, "path": "/docs", "sizeLimit": 99}],
        }
        outcome('fs.mkdir("/docs", true); fs.copy("/docs/a", "b", false);').raise_for_error()
        assert session.files.read_text("/work/b") == "text"
        for change in ('fs.move("/docs/a", "c")', 'fs.mkdir("/docs/x", true)'):
            assert outcome(change).error.kind == "permission_denied"
        assert "read-only" in outcome('code.edit("/docs/a", "t", "x")').error.message


def test_without_a_filesystem_every_operation_throws():
    assert "vfs mode is none" in failure(None, 'fs.exists("a")', blueprint(vfs="none")).message
