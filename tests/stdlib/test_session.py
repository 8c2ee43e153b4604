import base64

import pytest

import submilli
from tests.support import error_of, open_session, program, run, value_of

IMPORT = 'import * as session from "submilli:session";'


@pytest.mark.parametrize(
    ("statements", "expected"),
    [
        ('return session.get<number | null>("k")', None),
        ('return session.get("k")', None),
        ('return session.get<number | undefined>("k") === undefined', True),
        ('return session.get<number>("k") ?? 5', 5),
        ('session.set("k", null); return [session.has("k"), session.has("K")]', [True, False]),
        (
            'session.set("k", { a: undefined, b: [undefined] }); return session.get("k")',
            {"b": [None]},
        ),
        ('session.set("k", new Date(0)); return session.get("k")', "1970-01-01T00:00:00.000Z"),
        ('class P { x = 1 } session.set("k", new P()); return session.get("k")', {"x": 1}),
        ('session.set("k", "\\ud800😀"); return session.get("k") === "\\ud800😀"', True),
        ('session.set("\\ud800", 1); return session.has("\\ud801")', False),
        ('session.set("k", 1); return [session.remove("k"), session.remove("k")]', [True, False]),
        (
            'session.set("k".repeat(256), "v".repeat(524286));'
            'return session.list("", 1, null).entries[0].sizeBytes',
            1 << 20,
        ),
        (
            'for (const k of ["\\uffff", "😀", "a"]) session.set(k, 1);'
            'return session.list("", 9, null).entries.map(e => e.key)',
            ["a", "😀", "\uffff"],
        ),
    ],
)
def test_values(statements, expected):
    assert value_of(IMPORT + statements) == expected


@pytest.mark.parametrize(
    "value",
    [
        "undefined",
        "() => 1",
        "{ f() {} }",
        "[new Map()]",
        "{ s: new Set() }",
        "/x/",
        "[1].values()",
        "[1n]",
        "new Uint8Array(1)",
        "[NaN]",
        "-Infinity",
        "cycle",
        "deep",
    ],
)
def test_what_json_would_lose_is_refused_and_the_old_entry_stays(value):
    state = {"k": '"old"'}
    error = error_of(
        f"{IMPORT} const cycle: unknown[] = []; cycle.push(cycle);"
        "let deep: unknown = 0; for (let i = 0; i < 129; i++) deep = [deep];"
        f'session.set("k", {value})',
        state=state,
    )
    assert (error.name, state) == ("TypeError", {"k": '"old"'})


@pytest.mark.parametrize(
    ("statements", "name", "text"),
    [
        ('session.get<{ n: number }>("k")', "TypeError", "| null"),
        ('session.set("k", [{ n: "1" }]); session.get<{ n: number }[]>("k")', "TypeError", "[0].n"),
        ('session.set("k".repeat(257), 1)', "RangeError", "256"),
        ('session.set("k", "v".repeat(524287))', "RangeError", "1048576"),
        ('session.list("", 0, null)', "RangeError", "1 to 1000"),
        ('session.list("", 1.5, null)', "RangeError", "1 to 1000"),
        ('session.list("", 1, "é forged")', "TypeError", "cursor"),
        ('session.list("", 1, "")', "TypeError", "cursor"),
        (
            'session.set("a", 1); session.set("ab", 1);'
            'session.list("a", 1, session.list("", 1, null).nextCursor)',
            "TypeError",
            "prefix",
        ),
        ("for (let i = 0; i <= 1024; i++) session.set(`${i}`, 0)", "QuotaExceededError", "1024"),
        (
            'for (let i = 0; i < 17; i++) session.set(`${i}`, "v".repeat(500000))',
            "QuotaExceededError",
            "16777216",
        ),
    ],
)
def test_errors(statements, name, text):
    error = error_of(IMPORT + statements)
    assert error.name == name
    assert text in error.message


def test_a_cursor_reveals_no_key_and_works_in_the_next_run():
    with open_session() as session:
        first = 'session.set("hidden", 1); session.set("z", 1); return session.list("", 1, null)'
        cursor = session.run(program(IMPORT + first)).value["nextCursor"]
        assert b"hidden" not in base64.urlsafe_b64decode(cursor)
        page = session.run(program(f'{IMPORT} return session.list("", 1, "{cursor}")')).value
        assert page == {"entries": [{"key": "z", "sizeBytes": 2}], "nextCursor": None}


def test_open_sessions_share_the_runtimes_budget():
    runtime = submilli.Runtime(limits=submilli.Limits(runtime_session_state=3000))
    source = program(f'{IMPORT} session.set("k", "v".repeat(1000))')
    with runtime.session() as first:
        assert first.run(source).ok and first.run(source).ok
        assert "shared with other sessions" in runtime.run(source).error.message
    assert runtime.run(source).ok


def test_the_embedders_store_holds_json_text_and_outlives_the_session():
    store = {}
    run(f'{IMPORT} session.set("😀", {{ a: "😀" }})', state=store)
    assert store == {"😀": '{"a":"😀"}'}
    with open_session(state=store) as session:
        keys = program(f'{IMPORT} return session.list("", 9, null).entries.map(e => e.key)')
        assert session.run(keys).value == ["😀"]
        store["other"] = "1"
        assert session.run(keys).value == ["other", "😀"]


def test_a_failing_store_is_an_error_that_hides_its_message():
    class Down(dict):
        def get(self, key):
            raise ConnectionError("redis://user:password@db")

    error = error_of(f'{IMPORT} session.has("k")', state=Down())
    assert error.message == "session.has: the session's store failed"
    assert isinstance(error.cause, ConnectionError)
