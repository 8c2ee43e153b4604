"""`submilli build test`"""

import pytest

from tests.commands import attempt, do, failure
from tests.packages.projects import create, project
from tests.support import error_of

LIB = """\
import { check } from "submilli:security";
export function pay(cents: number): void { check("a/pay", { to: "é", cents }); }
"""
IMPORTS = """\
import { label, expectException } from "submilli:test";
import secrets from "submilli:secrets";
import * as fs from "submilli:fs";
import { pay } from "@a/b";
"""


@pytest.fixture(autouse=True)
def package(store):
    create(project({"@a/b": LIB}))


def add(**bodies):
    for name, body in bodies.items():
        create({f"b/tests/{name}.test.ts": f"{IMPORTS}function main() {{ {body} }}"})


def test_the_report():
    add(
        a='label("one"); fs.writeText("/f", ""); label("two"); assert(false, "why"); label("3");',
        b='assert(!fs.exists("/f"), "files are not shared"); pay(5);',
        c="pay('5');",
        network_live="not even compiled }",
    )
    create({"b/tests/helper.ts": "}", "b/tests/d/top.test.subm": "throw 1; function main() {}"})
    good = "```ts\nfunction main() { throw 1; }\n```\n"
    skipped = "```ts ignore\n}\n```\n````md\n```ts\n}\n```\n````\n"
    bad = "~~~typescript\nfunction main(): number { return ''; }\n~~~\n"
    create({"b/docs/readme.md": (good + skipped + bad).replace("\n", "\r\n")})
    result = attempt("build test --skip-network")
    assert result.exit_code == 1
    assert result.stdout.splitlines() == [
        "ok   b/tests/a.test.ts :: one",
        "FAIL b/tests/a.test.ts :: two",
        "ok   b/tests/b.test.ts",
        "FAIL b/tests/c.test.ts  (compile error)",
        "FAIL b/tests/d/top.test.subm",
        "skip b/tests/network_live.test.ts (--skip-network)",
        "ok   b/docs/readme.md :: example 1 (compile)",
        "FAIL b/docs/readme.md :: example 2 (compile)",
        "",
        "3 passed, 4 failed across 5 files",
        "1 network test files skipped (--skip-network)",
    ]
    for words in (
        "Error: why",
        "b/tests/a.test.ts:5:",
        "b/docs/readme.md:13:",
        '[security] caller=main capability=a/pay context={"cents":5,"to":"é"}',
        '[security] caller=@a/b capability=fs.stat context={"path":"/f"}',
    ):
        assert words in result.stderr


def test_having_nothing_to_run_is_no_failure():
    assert "no tests" in do("build test").stdout


@pytest.mark.parametrize(
    ("call", "words"),
    [
        ("() => {}", "expected an error, but the function returned"),
        (
            '() => { throw new TypeError("t"); }, "RangeError"',
            "RangeError, but the function threw TypeError",
        ),
        ('() => { throw "text"; }', "the function threw"),
    ],
)
def test_an_expected_exception_must_come(call, words):
    caught = 'expectException(() => { throw new RangeError("r"); }, "RangeError").message'
    add(a=f'assert({caught} === "r", "it is returned"); expectException({call});')
    assert words in failure("build test")


def test_secrets_come_only_from_the_flags(monkeypatch):
    for name in "ABC":
        monkeypatch.setenv(name, "from-environment")
    lines = "\ufeff# B=no\r\nexport A=file\r\n  B = ' a=b ' \r\nnonsense\r\n"
    create({".env": lines})
    add(a='console.log(["A", "B", "C"].map((name) => secrets.get(name)?.length ?? 0).join());')
    for flags, lengths in [
        ("", "0,0,0"),
        ("--env-var A,C", "16,0,16"),
        ("--env-file .env", "4,5,0"),
        ("--env-var A --all-env --env-file .env", "16,5,16"),
    ]:
        assert f"\n{lengths}\n" in do(f"build test {flags}").stderr
    assert "NOT_SET" in failure("build test --env-var NOT_SET")
    assert "none.env" in failure("build test --env-file none.env")


def test_the_module_is_for_tests_only():
    assert "submilli build test" in error_of('import { label } from "submilli:test";').message
