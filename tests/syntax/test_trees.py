"""What valid text parses to."""

from pathlib import Path

import pytest

import submilli
from submilli.lang.syntax import nodes
from submilli.lang.syntax.doc_comments import parse_doc_comment
from submilli.lang.syntax.nodes.base import children
from submilli.lang.syntax.parser import parse
from submilli.lang.syntax.source import Source

PARAGRAPHS = Path(__file__).with_name("valid.ts").read_text("utf-8").split("\n\n")[1:]
DECLARATION_FILES = sorted(Path(submilli.__file__).parent.rglob("*.d.ts"))


def tree(text, name="main.ts"):
    return parse(Source(name, text))


def grouped(node, text):
    """The node's text, with braces around each part that has parts of its own."""
    parts = sorted(children(node), key=lambda part: part.start)
    result, position = "", node.start
    for part in parts:
        inner = grouped(part, text)
        result += text[position : part.start] + (f"{{{inner}}}" if children(part) else inner)
        position = part.end
    return result + text[position : node.end]


@pytest.mark.parametrize("text", PARAGRAPHS, ids=range(len(PARAGRAPHS)))
def test_a_form_that_is_easy_to_misread_parses_with_each_node_inside_its_parent(text):
    pending = [tree(text)]
    assert pending[0].body
    for parent in pending:
        for child in children(parent):
            assert parent.start <= child.start <= child.end <= parent.end
            pending.append(child)


@pytest.mark.parametrize("path", DECLARATION_FILES, ids=lambda path: path.name)
def test_a_declaration_file_parses(path):
    assert tree(path.read_text("utf-8"), path.name).body


@pytest.mark.parametrize(
    "expected",
    [
        "a + {b * c}",
        "{a - b} - c",
        "a ** {b ** c}",
        "{a * {b ** c}} + d",
        "a || {b && {c | {d ^ {e & f}}}}",
        "{a < b} == {c > d}",
        "{{a + b} as T} + c",
        "a == {b as T}",
        "{-a} * {!b}",
        "{typeof a} === b",
        "a = {b += c}",
        "a ? b : {c ? d : e}",
        "a ? {b ? c : d} : e",
        "{a ?? b} ? c : d",
        "{{a.b}(c)}[d]",
        "{new {a.B}(c)}.d",
        "{a!} / {b++}",
        "{a / b} / c",
        "i < {n >> 1}",
        "f({a < b}, {c > d})",
        "f<A, B>(c)",
        "x as {A | {B & C}}",
        "x as {{keyof T} | {U[]}}",
    ],
)
def test_grouping(expected):
    text = expected.replace("{", "").replace("}", "")
    assert grouped(tree(text).body[0].value, text) == expected


@pytest.mark.parametrize(
    ("text", "statements"),
    [
        ("a\nb", ["a", "b"]),
        ("a\n(b)", ["a\n(b)"]),
        ("a\n[b]", ["a\n[b]"]),
        ("a\n++b", ["a", "++b"]),
        ("a\n!b", ["a", "!b"]),
        ("a\n.b", ["a\n.b"]),
        ("a /*\n*/ b", ["a", "b"]),
        ("a\u2028b", ["a", "b"]),
        ("type A = B\n[c] = d", ["type A = B", "[c] = d"]),
        ("do {} while (a) b", ["do {} while (a)", "b"]),
        ("if (a) {}\n/b/.test(c)", ["if (a) {}", "/b/.test(c)"]),
        ("a\ufeff\n/**/\ufeffb", ["a", "b"]),
        ("", []),
        ("// nothing", []),
    ],
)
def test_where_statements_end(text, statements):
    assert [text[node.start : node.end] for node in tree(text).body] == statements


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("1_000.5e1", 10005.0),
        ("0xFF", 255.0),
        ("0b11", 3.0),
        (".5", 0.5),
        ("1e999", float("inf")),
        ("10n", 10),
        ("null", None),
        ("true", True),
        (r"'\x41\u0042\u{43}\n\0\q'", "ABC\n\0q"),
        ("'a\\\nb'", "ab"),
        ("'😀'", "\ud83d\ude00"),
        ("`a\r\nb`", "a\nb"),
    ],
)
def test_literal_values(text, value):
    literal = tree(text).body[0].value
    assert (type(literal.value), literal.value) == (type(value), value)


@pytest.mark.parametrize(
    "save",
    [
        lambda text: text,
        lambda text: text + "\n",
        lambda text: "\ufeff" + text,
        lambda text: text.replace("\n", "\r\n"),
        lambda text: text.replace("\n", "\r"),
        lambda text: text.replace(" ", "\u00a0"),
        lambda text: text.replace(" ", "\t"),
        lambda text: text.replace("// first", "#!/usr/bin/env submilli"),
        lambda text: "\ufeff" + text.replace("// first", "#!submilli").replace("\n", "\r\n"),
    ],
)
def test_places_do_not_depend_on_how_the_file_was_saved(save):
    source = Source("main.ts", save("// first\nlet größe = `😀\n`;\n\n  名前(größe); /* \n */ end"))
    assert [source.position(node.start) for node in parse(source).body] == [(2, 1), (5, 3), (6, 5)]


def test_a_doc_comment_belongs_to_the_declaration_after_it():
    source = Source(
        "main.ts",
        "/** Old. */\n/**\n * Adds\n * up.\n * @param {number} a the\n *   first\n * @pure\n */\n"
        "export function add(a: number) {}\n/* plain */ function other() {}",
    )
    documented, other = parse(source).body
    comment = parse_doc_comment(source, documented.doc)
    assert isinstance(documented, nodes.FunctionDeclaration)
    assert comment.summary == "Adds up."
    assert [(tag.name, tag.text) for tag in comment.tags] == [
        ("param", "a the first"),
        ("pure", ""),
    ]
    assert other.doc is None
