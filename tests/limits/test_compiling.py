"""Sources that are small to write and costly to check are refused, or paid for."""

import tracemalloc

import pytest

import submilli
from tests.support import error_of, run, value_of

FIRST_FRAME_BYTES = 600_000


def repeated(text, count, separator=""):
    return separator.join(text.replace("@", str(n)).replace("~", str(n + 1)) for n in range(count))


def narrowing(options):
    return f"""type T = {repeated('"a@"', options, "|")};
        function pick(x: T) {{ {repeated('if (x === "a@") return @;', options)} }}
        function main() {{ return pick("a7"); }}"""


def test_a_large_union_is_narrowed_case_by_case():
    assert value_of(narrowing(400)) == 7


@pytest.mark.parametrize(
    "source",
    [
        narrowing(3000),
        "interface I0 { a: 1 }"
        + repeated("interface I~ extends I@ { p@: 1 }", 2000)
        + "function main() { return null as any as I2000; }",
    ],
    ids=["unions", "interfaces"],
)
def test_types_that_grow_with_the_square_of_the_source_are_refused(source):
    assert "too complex" in error_of(source).message


@pytest.mark.parametrize(
    "statement",
    [
        "function f@(items: { n: number }[]) { return items.filter((item) => item.n > @); }",
        'const row@ = { id: @, name: "customer", tags: ["a", "b"] };',
        "const pattern@ = /a@/;",
        "// A comment.\n" * 50,
        "const text@ = '" + "\\n" * 500 + "';",
    ],
    ids=["functions", "data", "patterns", "comments", "escapes"],
)
def test_compiling_is_charged_in_proportion_to_what_it_takes(statement):
    run(repeated(statement, 1) + "function main() {}")
    source = repeated(statement, 300) + "function main() {}"
    tracemalloc.start()
    try:
        charged = submilli.run(source).usage.peak_memory
        real = tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
    assert real < 4 * (charged + len(source)) + FIRST_FRAME_BYTES
