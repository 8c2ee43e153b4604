"""Each refusal says where it is, what is wrong and what to write. `@@` marks the place."""

import random
from pathlib import Path

import pytest

from submilli.lang.syntax.diagnostics import CompileError
from submilli.lang.syntax.parser import parse
from submilli.lang.syntax.source import Source


def refusal(text):
    """What stopped the parse, or else what it noted and went past."""
    try:
        return CompileError(parse(Source("main.ts", text)).refusals)
    except CompileError as error:
        return error


REFUSED = [
    # Outside the subset
    ("@@async function f() {}", "remove `async`"),
    ("const f = @@async (x) => x", "remove `async`"),
    ("class A { @@async m() {} }", "remove `async`"),
    ("const x = @@await f()", "remove `await`"),
    ("for @@await (const x of xs) {}", "remove `await`"),
    ("function@@* f() {}", "push the values to an array"),
    ("class A { @@*m() {} }", "push the values to an array"),
    ("function f() { @@yield 1 }", "generators"),
    ("@@@sealed class A {}", "decorators are not supported"),
    ("@@with (a) {}", "`object.field`"),
    ("@@namespace A {}", "at the top level"),
    ("@@module A {}", "`namespace` is not supported"),
    ("declare @@global {}", "remove it"),
    ("const m = @@import('m')", "import { name } from"),
    ("@@import('m')", "import { name } from"),
    ("f(@@import.meta.url)", "`import.meta`"),
    ("@@import m = require('m')", "import * as name"),
    ("import m from 'm' @@with { type: 'json' }", "`JSON.parse`"),
    ("@@export = a", "`export` before a declaration"),
    ("@@using a = open()", "`finally`"),
    ("class A { @@accessor x = 1 }", "`get` and `set`"),
    ("let a: @@unique symbol", "string literal type"),
    # Habits from elsewhere
    ("@@```ts\nlet a\n```", "without the ``` lines"),
    ("@@# a comment", "starts with `//`"),
    ("f(@@“a”)", "straight quotes"),
    ("if (a @@and b) {}", "write `&&` for `and`"),
    ("def @@main():", "write `function` for `def`"),
    ("class A { @@function m() {} }", "written without `function`"),
    ("xs.map(x => { a: 1, b@@: 2 })", "wrap it"),
    ("for (const x: T @@of xs) {}", "the type is inferred"),
    # Characters and literals
    ("a @@\u200b b", "U+200B"),
    ("let a@@€", "`€` (U+20AC)"),
    ("@@\0", "U+0000"),
    ("f(@@'a\nb')", "closing quote"),
    ("f(@@`a)", "closing backtick"),
    ("a @@/* b", "add `*/`"),
    ("a = @@/b", "closing `/`"),
    ("@@/a/gg", "flags `gg`"),
    ("@@3px", "not a valid number"),
    ("@@1__0", "not a valid number"),
    ("@@1.5n", "not a valid number"),
    ("@@09", "drop the zero"),
    ("'a@@\\u12'", "invalid escape"),
    ("`@@\\u{110000}`", "invalid escape"),
    # Grammar
    ("let a = @@;", "expected an expression, found `;`"),
    ("let a: @@= 1", "expected a type, found `=`"),
    ("x = { a: 1 @@b: 2 }", "expected `,` or `}`, found `b`"),
    ("a @@b", "expected `;`, found `b`"),
    ("f(a,\n  b@@;", "the `(` on line 1 is still open"),
    ("function f() {\n  a;@@\n", "the `{` on line 1 is still open"),
    ("a = @@;\n'open", "expected an expression"),
    ("const @@class = 1", "reserved word"),
    ("import { @@const } from 'm'", "`const as name`"),
    # Early errors
    ("@@f() = 1", "cannot be assigned to"),
    ("@@1++", "cannot be assigned to"),
    ("@@a?.b = 1", "`if (a) a.b = value`"),
    ("a ?? b @@|| c", "`(a ?? b) || c`"),
    ("a && b @@?? c", "`(a ?? b) && c`"),
    ("a ?? b @@&& c", "`(a ?? b) && c`"),
    ("@@-a ** b", "`(- a) ** b`"),
    ("f({ @@a = 1 })", "`name: value`"),
    ("const [@@...a, b] = c", "must come last"),
    ("function f(@@...a, b) {}", "must come last"),
    ("f(@@#a)", "`this.#a`"),
    ("(a)\n@@=> a", "same line"),
    ("@@throw\nerror", "same line"),
    ("@@return 1", "`function main()`"),
    ("for (;;) f(() => { @@break })", "use `return`"),
    ("switch (a) { case 1: @@continue }", "outside a loop"),
    ("for (;;) break @@outer", "the label `outer`"),
    ("a: { for (;;) continue @@a }", "needs a loop"),
    ("a: @@a: ;", "already in use"),
    ("switch (a) { default: @@default: }", "only one `default`"),
    ("@@try {}", "`catch` or a `finally`"),
    ("if (a) @@const b = 1", "wrap it in `{ }`"),
    ("const @@a", "add `= value`"),
    ("@@function () {}", "needs a name"),
    ("{ @@import a from 'm' }", "only at the top level"),
    ("function f(@@a? = 1) {}", "remove the `?`"),
    ("function f(@@private a) {}", "constructor"),
    ("class A { @@static private a }", "write `private static`"),
    ("class A { @@public private a }", "cannot be used with"),
    ("class A { get a(@@b) {} }", "no parameters"),
    ("class A { @@set a() {} }", "exactly one"),
    ("let a: @@readonly B", "`Readonly<T>`"),
]


@pytest.mark.parametrize(("marked", "advice"), REFUSED)
def test_refusal(marked, advice):
    first = refusal(marked.replace("@@", "", 1)).diagnostics[0]
    assert advice in first.render()
    assert first.start == marked.index("@@")


def test_a_diagnostic_shows_the_line_with_carets():
    assert str(refusal("let a;\r\n\tf() = 1")).splitlines()[:5] == [
        "error: this cannot be assigned to",
        " --> main.ts:2:2",
        "  |",
        "2 | \tf() = 1",
        "  | \t^^^",
    ]


def test_a_long_line_is_cut_around_the_mistake():
    rendered = str(refusal("a + " * 500 + ") + " + "b + " * 500))
    assert "a + ) + b" in rendered
    assert len(rendered) < 500


def test_damaged_text_raises_nothing_but_a_compile_error():
    chance = random.Random(1)
    text = Path(__file__).with_name("valid.ts").read_text("utf-8")
    paragraphs, pieces = text.split("\n\n"), [*text.split(), *"()[]{}<>`'/\\\n", ""]
    refused = 0
    for _ in range(3000):
        paragraph = chance.choice(paragraphs)
        at = chance.randrange(len(paragraph))
        damaged = paragraph[:at] + chance.choice(pieces) + paragraph[at + chance.randrange(6) :]
        try:
            parse(Source("main.ts", damaged))
        except CompileError as error:
            refused += "main.ts" in str(error)
    assert refused > 1000
