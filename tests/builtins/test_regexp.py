"""What the cases in `cases/regexp` cannot show: the limits, and members newer than their types."""

import pytest

from submilli import Limits
from tests.support import error_of, run, value_of


def test_escape_gives_a_pattern_for_exactly_the_text():
    assert value_of(r'return RegExp.escape("1.5 + a-b\n_é😀")') == r"\x31\.5\x20\+\x20a\x2db\n_é😀"


@pytest.mark.parametrize(
    "search",
    [
        '/^(a|aa)+$/.test("a".repeat(60) + "b")',
        r'(" ".repeat(200000) + "x").replace(/\s+$/g, "")',
        '"x".repeat(5000).split(/(x+x+)+y/)',
    ],
)
def test_backtracking_spends_fuel_and_cannot_be_caught(search):
    error = error_of(f"try {{ {search} }} catch {{}}", limits=Limits(fuel=500_000))
    assert error.kind == "fuel_exhausted"


def test_backtracking_ends_at_the_deadline():
    source = 'return /^(a|aa)+$/.test("a".repeat(60) + "b")'
    assert error_of(source, limits=Limits(timeout=0.3)).kind == "timeout"


def test_backtracking_space_counts_as_memory():
    source = r'return /^(?:(a)|b)*\d/.test("ab".repeat(1000000))'
    assert error_of(source, limits=Limits(memory=8 << 20)).kind == "memory_exhausted"


@pytest.mark.parametrize("pattern", ['"(?:a{1000}){1000}"', '"(".repeat(5000) + ")".repeat(5000)'])
def test_an_oversized_pattern_is_a_syntax_error(pattern):
    assert error_of(f"new RegExp({pattern})").name == "SyntaxError"


def test_a_bad_literal_is_a_compile_error():
    assert error_of("return /(a/.test('a')").kind == "compile_error"


def test_a_long_text_with_many_matches_fits_the_default_limits():
    source = r'return "hello world ".repeat(50000).replace(/(\w+) (\w+)/g, "$2 $1").slice(-12)'
    assert value_of(source) == "world hello "


def test_fuel_does_not_depend_on_what_the_process_has_compiled():
    source = r'return "a1 b22".match(new RegExp("[a-z]\\d{1,7}", "g"))'
    assert run(source).usage.fuel == run(source).usage.fuel
