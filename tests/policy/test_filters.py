import json
import math
import random
import re
from pathlib import Path

import pytest

from submilli import BlueprintError, Filter

ROWS = json.loads(Path(__file__).with_name("filters.json").read_text(encoding="utf-8"))


def fault(text):
    with pytest.raises(BlueprintError) as caught:
        Filter.parse(text)
    return caught.value


def quoted(text):
    return '"' + text.replace("\\", "\\\\").replace('"', '\\"') + '"'


def finds(pattern, text):
    return Filter.parse(f"v matches {quoted(pattern)}").matches({"v": text})


@pytest.mark.parametrize("row", ROWS, ids=lambda row: row["filter"][:40])
def test_decision_rows(row):
    if row.get("invalid"):
        assert fault(row["filter"]).code == "parse_error"
    else:
        assert (
            Filter.parse(row["filter"]).matches(row["context"], row["variables"]) is row["matches"]
        )


@pytest.mark.parametrize(
    ("text", "context", "variables", "expected"),
    [
        ("n > 1", {"n": 10**400}, {}, True),
        ("n < 1", {"n": -(10**400)}, {}, True),
        ("n != ${vars.x}", {"n": 1}, {"x": "-NaN"}, True),
        ("n == ${vars.x}", {"n": math.inf}, {"x": "Infinity"}, True),
        ("n == ${vars.x}", {"n": 10}, {"x": "1_0"}, False),
        ("b < ${vars.x}", {"b": False}, {"x": "true"}, False),
        ("a.000000000000000000001 == 2", {"a": [1, 2]}, {}, True),
        ("a.99999999999999999999999 == 2", {"a": [1, 2]}, {}, False),
        ('v == "100%${vars.x}"', {"v": "100%s"}, {"x": "s"}, True),
        ('v != "a${vars.x}"', {"v": "b"}, {}, False),
        ('v glob "*"', {"v": ""}, {}, True),
        ('v glob "*"', {"v": 1}, {}, False),
        ('v glob "/h/${vars.x}/*"', {"v": "/h/kim/a"}, {"x": "*"}, False),
        ('v glob "/h/${vars.x}/*"', {"v": "/h//a"}, {}, False),
        ('v glob "*/${vars.x}.?"', {"v": "a/k*.c"}, {"x": "k*"}, True),
        ('v glob "*/${vars.x}.?"', {"v": "a/kim.c"}, {"x": "k*"}, False),
        ('v glob "*/${vars.x}.?"', {"v": "a/.c"}, {}, False),
        (r'v glob "a\\${vars.x}"', {"v": "a*"}, {"x": "*"}, True),
        ('v matches "a"', {"v": ["a"]}, {}, False),
        ("a == 1\r\n\tand\u00a0b == 2", {"a": 1, "b": 2}, {}, True),
    ],
)
def test_edge_cases(text, context, variables, expected):
    assert Filter.parse(text).matches(context, variables) is expected


@pytest.mark.parametrize(
    ("text", "column", "advice"),
    [
        ("", 0, "start a comparison"),
        ("a", 1, "follow the field"),
        ("a ==", 4, "follow the operator"),
        ("a == b", 5, "follow the operator"),
        ("(a == 1", 7, "close each"),
        ("a = 1", 2, "`==`"),
        ("a == 1 && b == 2", 7, "`and`"),
        ("a == 'x'", 5, "double quotes"),
        ("a == “x”", 5, "straight"),
        ("a..b == 1", 0, "stray dot"),
        ("a == 1-2", 5, "decimal number"),
        ('a < "1"', 4, "a number"),
        ('a matches "${vars.x}"', 10, "`glob`"),
        ('a == "${vars.x"', 5, "${vars.NAME}"),
        ("a == 1 and\nb ~ 2", 2, ""),
        (f'a == "{"é" * 33_000}"', 0, "several rules"),
        ("(" * 129 + "a == 1" + ")" * 129, 128, "several rules"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_fault_has_a_place_and_a_fix(text, column, advice):
    error = fault(text)
    assert error.excerpt[1] == column
    assert advice in (error.fix or "")
    assert "^" in str(error)


def test_the_deepest_filters_work():
    assert Filter.parse("not " * 128 + "a == 1").matches({"a": 1})
    assert Filter.parse(" or ".join(f"a == {n}" for n in range(129))).matches({"a": 128})


def test_filters_are_equal_apart_from_spelling():
    first, second = Filter.parse("(a==1.0)"), Filter.parse("a == 1")
    assert first == second
    assert len({first, second}) == 1
    assert second != Filter.parse("a == true")
    assert (str(second), repr(second)) == ("a == 1", "Filter('a == 1')")


def test_glob_agrees_with_a_plain_translation():
    chance = random.Random(1)
    for _ in range(1500):
        pattern = "".join(chance.choices("ab*?[", k=chance.randrange(6)))
        text = "".join(chance.choices("ab[\n", k=chance.randrange(6)))
        plain = "".join({"*": ".*", "?": "."}.get(each, re.escape(each)) for each in pattern)
        found = Filter.parse(f'v glob "{pattern}"').matches({"v": text})
        assert found is bool(re.fullmatch(plain, text, re.S)), (pattern, text)


def test_patterns_that_make_backtrackers_spin_finish():
    assert not Filter.parse(f'v glob "{"*a" * 40}*b*a"').matches({"v": "b" + "a" * 20_000})
    assert not finds("^(a+)+$", "a" * 20_000 + "b")


@pytest.mark.parametrize(
    ("pattern", "found_in", "absent_from"),
    [
        ("^a$", "a", "a\n"),
        ("(?m)^a$", "b\na\nc", "ba"),
        (r"\Aa\z", "a", "ab"),
        ("a.b", "a😀b", "a\nb"),
        ("(?s)a.b", "a\nb", "ab"),
        ("^.$", "\ud800", "ab"),
        (r"^\d+$", "٣4", "x"),
        (r"^\D$", "x", "٣"),
        (r"^\w+$", "naïve_1", "a-b"),
        (r"^\s$", "\u00a0", "a"),
        (r"^[\W]$", "-", "é"),
        (r"\bcafé\b", "un café.", "cafés"),
        (r"é\B", "és", "é s"),
        (r"(?m)^\bb$", "a\nb", "a b"),
        (r"^\p{Lu}\pL\P{Lu}$", "Ééé", "ééé"),
        (r"\x{41}\x42\u0043\U00000044", "ABCD", "abcd"),
        (r"\t\.", "\t.", "\ta"),
        ("^[[:alpha:]]$", "a", "é"),
        ("^[a-z&&[^b]]$", "a", "b"),
        ("^[a-c--b]$", "c", "b"),
        ("^[a-c~~b-d]$", "d", "c"),
        ("^[x[a-c]]$", "b", "d"),
        ("^[]a]$", "]", "b"),
        ("^[-a-]$", "-", "b"),
        (r"^[^\]\n]$", "a", "]"),
        ("(?<n>a)(?P<m>b)", "ab", "ba"),
        ("a(?i)b", "aB", "AB"),
        ("(?i:a)b", "Ab", "AB"),
        ("(?i)a(?-i)b", "Ab", "AB"),
        ("(?x) a b # a comment", "ab", "a b"),
        ("^a{2}b{1,}c{0,1}?$", "aabb", "abb"),
        ("abc?d", "abd", "acd"),
        ("^(ab*)+$", "aab", "b"),
        ("cat|dog", "dog", "cow"),
    ],
)
def test_matches_has_the_dialect_of_rust(pattern, found_in, absent_from):
    assert finds(pattern, found_in)
    assert not finds(pattern, absent_from)


@pytest.mark.parametrize(
    "pattern",
    [
        *("(?=a)", "(?<!a)", "(?>a)", "(?#a)", "(?)", r"(a)\1", r"\Z", r"\Q", "\\", r"\<"),
        *("a{,2}", "a{", "a{2,1}", "*a", "(?i)*", "(a", "a)", "[a", "[b-a]", r"[a-\d]"),
        *("(?<n>a)(?<n>b)", "(?ii)", "(?R)", "(?-u)", r"\x{d800}", r"\xzz", r"\pC", r"\p{Nope}"),
        *(
            r"[[^\p{Nope}]]",
            "(" * 300 + ")" * 300,
            "[" * 40 + "a" + "]" * 40,
            "[" + r"\D" * 65 + "]",
        ),
    ],
    ids=lambda pattern: pattern[:20],
)
def test_what_cannot_be_matched_exactly_is_refused(pattern):
    assert "the pattern" in fault(f"v matches {quoted(pattern)}").message


def test_matches_agrees_with_python_where_the_dialects_do():
    chance = random.Random(2)
    atoms = ["a", "b", "é", ".", r"\w", r"\W", "[ab]", "[^a]", "(a|b )", "(?:ab)"]
    for _ in range(200):
        parts = [
            chance.choice(atoms) + chance.choice(["", "", "*", "+", "?", "{2}", r"\b"])
            for _ in range(chance.randrange(1, 4))
        ]
        pattern = chance.choice(["", "^"]) + "".join(parts)
        parsed = Filter.parse(f"v matches {quoted(pattern)}")
        for _ in range(8):
            text = "".join(chance.choices("abé ", k=chance.randrange(1, 6)))
            assert parsed.matches({"v": text}) is bool(re.search(pattern, text)), (pattern, text)
