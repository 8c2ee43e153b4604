import pytest

INVOICE = 'interface Invoice { id: string; amount: number; status: "open" | "paid" }\n'


@pytest.mark.parametrize(
    ("code", "expected"),
    [
        ("fetch('a')", "submilli:http"),
        ("Promise.all([])", "items.map"),
        ("require('fs')", "npm packages are not available"),
        ("Buffer.from('a')", "Uint8Array"),
        ("setTimeout(() => {}, 1)", "nothing to wait for"),
        ("fs.readText('a')", 'import * as fs from "submilli:fs"'),
        ("Object.create(null)", "use a `Map`"),
        ("new Set([1]).length", "use `size`"),
        ("const total = 1; totl", "did you mean `total`?"),
        ("let a: Invoce", "did you mean `Invoice`?"),
        ("(i: Invoice) => i.ammount", "did you mean `amount`?"),
        ("(i: Invoice) => i.ammount", "`Invoice` is `{ id: string; amount: number;"),
        ("(i: Invoice) => i.status === 'opn'", 'did you mean `"open"`?'),
        ("const i: Invoice = { id: 'a', amount: 1 }", "add `status`"),
        ("const a = [{ n: 'x' }]; const b: { n: number }[] = a", "`[].n` should be `number`"),
        ("'a'.repeat()", "repeat(count: number): string"),
        ("(o: { a?: string }) => o.a && [1].map(() => o.a.length)", "copy it to a `const`"),
        ("['a', null].filter(Boolean).map((s) => s.length)", "x != null"),
        ("(s: string) => (['a', 'b'] as const).includes(s)", "as readonly string[]"),
        ("const pairs = [1].map((n) => [n, n]); new Map(pairs)", "`[a, b] as const`"),
        ("const best = { name: null }; best.name = String(1)", "null as string | null"),
        ("(a: readonly number[]) => a.sort()", "[...items].sort"),
        ("(k: string) => ({})[k]", "{} as Record<string, Value>"),
        ("const f = () => 1; f * 2", "call it"),
        ("for (const row in [{ n: 1 }]) row.n", "item of items"),
        ("const a = { all: [] }; a.all.push(1)", "[] as Item[]"),
        ("const o = { month: 'long' }; new Date().toLocaleString('en', o)", "`as const`"),
        ("(v: string | number) => parseInt(v)", "narrow it first"),
        ("(): string => null", "add `| null`"),
        ("const o = { n: 1 }; o.total = 2", "give the object `total`"),
        ("Object.prototype.hasOwnProperty.call({}, 'a')", "Object.hasOwn"),
        ("new Map<string, number[]>().get('a').push(1)", "in a `const` and test that"),
        ("Math.max([1, 2])", "max(...items)"),
        ("(a: readonly string[]): string[] => a", "pass a copy"),
        ("(i: Invoice): Record<string, unknown> => i", "{ ...value }"),
        ("(d: Temporal.PlainDate) => d - d", "a.until(b)"),
        ("const r: { ok: true } | { ok: false; why: string } = { ok: false }", "add `why`"),
        ("[1].reduce<string>((all, n) => { all + n }, '')", "needs `return`"),
        ("[1].forEach((n) => n).length", "use `map`"),
        ("new Set([1])[0]", "[...value][0]"),
        ("new Date() - new Date()", "getTime()"),
        ("class A { n = 1; f() { return n } }", "did you mean `this.n`?"),
        ("new Map<string, number>().get('a') !== null", "!== undefined`"),
    ],
)
def test_an_error_says_what_to_write(errors_in, code, expected):
    first = errors_in(f"{INVOICE}function main() {{ {code} }}")[0]
    assert expected in first.render()


def test_a_misspelt_import_shows_the_nearest_declaration(errors_in):
    (error,) = errors_in('import { readTxt } from "submilli:fs"; function main() { readTxt(1) }')
    assert "export function readText(path: string)" in error.render()


def test_async_code_is_told_everything_at_once(errors_in):
    errors = errors_in("async function main(): Promise<number> { return await fetch('a') }")
    assert [error.code for error in errors] == ["unsupported"] * 4


@pytest.mark.parametrize(
    ("code", "expected"), [("const a = 1", "no-main"), ("function main(a: number) {}", "bad-main")]
)
def test_a_program_needs_a_main_without_parameters(errors_in, code, expected):
    assert [error.code for error in errors_in(code)] == [expected]


def test_no_error_follows_from_another(errors_in):
    code = "const a = nope(); const b: string = a.x.map((y) => y + 1); return [...a, b.length]"
    assert len(errors_in(f"function main() {{ {code} }}")) == 1


def test_the_first_twenty_errors_are_reported(errors_in):
    errors = errors_in("function main() {\n" + "".join(f"a{i};\n" for i in range(30)) + "}")
    assert [error.line for error in errors] == list(range(2, 22))
