"""What Node cannot vouch for: the members that it lacks, and where we differ on purpose.

The rest is under `cases/builtins`.
"""

import pytest

from tests.support import error_of, run, value_of

BYTES = "Uint8Array.of(251, 255, 0, 16)"


@pytest.mark.parametrize(
    ("expression", "expected"),
    [
        (f"{BYTES}.toHex()", "fbff0010"),
        (f"{BYTES}.subarray(1, 3).toHex()", "ff00"),
        ('Uint8Array.fromHex("FbfF").join()', "251,255"),
        (f"{BYTES}.toBase64()", "+/8AEA=="),
        (f'{BYTES}.toBase64({{ alphabet: "base64url", omitPadding: true }})', "-_8AEA"),
        ('Uint8Array.fromBase64("+/8A\\nEA==").toHex()', "fbff0010"),
        ('Uint8Array.fromBase64("-_8AEA", { alphabet: "base64url" }).toHex()', "fbff0010"),
        ("Uint8Array.alloc(2).join()", "0,0"),
        ("Uint8Array.new([1, 258]).equals(Uint8Array.fromArray([1, 2]))", True),
        (f"Uint8Array.fromBytes({BYTES}).equals({BYTES}.subarray(1))", False),
        ('["a".equals("a"), "a".equals("A")]', [True, False]),
        ('"a😀".iterator().toArray()', ["a", "😀"]),
        ("new Map([[1, 2]]).iterator().next()", {"value": [1, 2], "done": False}),
        (f"[...new Set([1]).iterator(), ...{BYTES}.iterator().take(1)]", [1, 251]),
        ('["a".toJson(), (1.5).toJson(), true.toJson(), 5n.toJson()]', ['"a"', "1.5", "true", "5"]),
        (f"({{ n: [5n], b: {BYTES} }}).toJson()", '{"n":[5],"b":"+/8AEA=="}'),
        ('`${new QuotaExceededError("full", { cause: 1 })}`', "QuotaExceededError: full"),
        (
            '({ ...new PermissionDeniedError("no", "main", "fs.read", "rule") })',
            {"caller": "main", "capability": "fs.read", "reason": "rule"},
        ),
        ("new Array(2).map((_, i) => i)", [0, 1]),
    ],
)
def test_value(expression, expected):
    assert value_of(f"return {expression}") == expected


@pytest.mark.parametrize(
    ("statement", "name", "words"),
    [
        ('Uint8Array.fromHex("abc")', "SyntaxError", "not hex"),
        ('Uint8Array.fromHex("a b ")', "SyntaxError", "not hex"),
        ('Uint8Array.fromHex("éé")', "SyntaxError", "not hex"),
        ('Uint8Array.fromBase64("-_8A")', "SyntaxError", "not base64"),
        ('Uint8Array.fromBase64("+/8A", { alphabet: "base64url" })', "SyntaxError", "not base64"),
        (f'{BYTES}.toBase64({{ alphabet: "url" as any }})', "TypeError", "base64url"),
        ("new Uint8Array(2 ** 30 + 1)", "RangeError", "length"),
        ('assert(1 > 2, "out of order")', "Error", "out of order"),
        ('"ab".repeat(2 ** 24 + 1)', "RangeError", "33,554,432"),
        ('"a".padEnd(2 ** 25 + 1)', "RangeError", "33,554,432"),
        ('Array(40).fill("x".repeat(1e6)).join()', "RangeError", "33,554,432"),
        ('Array(40).fill(0).join("x".repeat(1e6))', "RangeError", "33,554,432"),
        ('"a".repeat(1e4).replaceAll("a", "b".repeat(1e4))', "RangeError", "33,554,432"),
        ('JSON.parse("[".repeat(129) + "]".repeat(129))', "SyntaxError", "128"),
        ("JSON.parse('{\"a\":'.repeat(1e6))", "SyntaxError", "128"),
        ("JSON.stringify(nested(129))", "RangeError", "nested"),
        ("nested(500).join()", "RangeError", "nested"),
        ("nested(500).flat(Infinity)", "RangeError", "nested"),
        ('new TextDecoder("latin1")', "RangeError", "utf-8"),
        ('"a".toLocaleUpperCase("tr")', "RangeError", "en-US"),
    ],
)
def test_refusal(statement, name, words):
    error = error_of(f"""
        function nested(depth: number): unknown[] {{ return depth > 1 ? [nested(depth - 1)] : []; }}
        {statement};
    """)
    assert (error.name, words in error.message) == (name, True), error.message


def test_a_stream_is_decoded_across_calls():
    assert value_of("""
        const decoder = new TextDecoder();
        const bytes = new TextEncoder().encode("\\ufeff😀\\ufeff");
        const texts = [...bytes].map((n) => decoder.decode(Uint8Array.of(n), { stream: true }));
        return [texts.join(""), decoder.decode(bytes.subarray(3, 5)), decoder.decode(bytes)];
    """) == ["😀\ufeff", "\ufffd", "😀\ufeff"]


def test_closing_an_iterator_without_a_file_is_harmless():
    assert value_of("""
        const items = [1, 2].values();
        items.close?.();
        items.close?.();
        return items.toArray();
    """) == [1, 2]


def test_a_clone_may_be_of_any_depth():
    assert (
        value_of("""
        let list: any = null;
        for (let i = 0; i < 20000; i++) list = { next: list };
        let depth = 0;
        for (let copy = structuredClone(list); copy; copy = copy.next) depth++;
        return depth;
    """)
        == 20000
    )


def test_a_stack_lists_the_frames_of_the_program():
    stack = value_of("""function fail() { throw new RangeError("far"); }
        function main() { try { fail(); } catch (e) { return (e as Error).stack; } }
    """)
    heading, innermost, *_ = stack.split("\n")
    assert heading == "RangeError: far"
    assert innermost.startswith("    at fail (") and ":1:" in innermost


def test_errors_are_logged_with_their_fields_and_causes():
    result = run("""
        class Gone extends Error { code = 410; }
        console.error(new Gone("page", { cause: new TypeError("inner") }));
        console.warn([new Error("a")]);
    """)
    assert list(result.console) == [
        "Gone [Error]: page { code: 410, [cause]: [TypeError: inner] }",
        "[ [Error: a] ]",
    ]


@pytest.mark.parametrize(
    "descend",
    [
        "[0].map(() => deep(n - 1))[0]",
        "[0].reduce((_, x, i) => deep(n - 1), 0)",
        "{ let got = 0; [0, 1].sort(() => (got = deep(n - 1))); return got; }",
        'Number("a".replace("a", () => `${deep(n - 1)}`))',
        "Number(JSON.stringify({ toJSON: () => deep(n - 1) }))",
        "Number([{ toString: () => `${deep(n - 1)}` }].join())",
        "[0].values().map(() => deep(n - 1)).toArray()[0]",
    ],
)
def test_recursion_through_a_callback_goes_deep(descend):
    source = f"""
        const below = (n: number): number => {descend};
        function deep(n: number): number {{ return n ? 1 + below(n) : 0; }}
        function main() {{ return deep(1000); }}
    """
    assert value_of(source) == 1000


def test_an_object_with_next_can_be_iterated():
    assert value_of("""
        class Countdown {
          constructor(public left: number) {}
          next() { return { done: this.left === 0, value: this.left-- }; }
        }
        const three: any = new Countdown(3), two: any = new Countdown(2);
        const [first] = three;
        return [first, [...three], Array.from({ next: () => two.next() } as any)];
    """) == [3, [2, 1], [2, 1]]
