import pytest

import submilli
from tests.support import allowing, run

PACKAGES = {
    "@acme/a": """import { check } from "submilli:security";
        import * as b from "@acme/b";
        function helper(): void { check("use", {}) }
        export function direct(): void { helper() }
        export function throughB(): void { b.direct() }
        export function calls(callback: () => void): void { callback() }
        export function lendsToB(): void { b.calls(() => helper()) }
        export function closure(): () => void { return () => helper() }""",
    "@acme/b": """import { check } from "submilli:security";
        export function direct(): void { check("use", {}) }
        export function calls(callback: () => void): void { callback() }""",
}


def running(statement):
    return run(
        'import { check } from "submilli:security"; import * as a from "@acme/a";'
        f'import * as b from "@acme/b"; {statement}',
        allowing(default="allow", packages=list(PACKAGES)),
        packages=[submilli.Package.from_source(*each) for each in PACKAGES.items()],
    )


@pytest.mark.parametrize(
    ("statement", "caller"),
    [
        ('check("use", {})', "main"),
        ("a.direct()", "main"),
        ("a.throughB()", "@acme/a"),
        ("a.calls(() => b.direct())", "main"),
        ("a.calls(b.direct)", "main"),
        ("a.lendsToB()", "@acme/b"),
        ("a.closure()()", "main"),
    ],
)
def test_a_check_judges_the_caller(statement, caller):
    result = running(statement)
    result.raise_for_error()
    assert [call.caller for call in result.calls] == [caller]


@pytest.mark.parametrize(
    "statement", ['a.calls(() => check("use", {}))', 'check("use", { amounts: [1, NaN] })']
)
def test_what_no_rule_can_allow(statement):
    error = running(statement).error
    assert (error.kind, error.source) == ("permission_denied", "invariant")


def test_the_context_is_read_once_as_json_data():
    result = running(
        "let reads = 0;"
        'check("fs.write", { get path() { reads++; return "a/../😀" }, gone: undefined, n: 2 });'
        "return reads"
    )
    assert (result.value, result.calls[0].context) == (1, {"path": "/😀", "n": 2})


@pytest.mark.parametrize("context", ["JSON.parse('null')", "[1]", "{ tags: new Set([1]) }"])
def test_a_context_must_be_an_object_of_data(context):
    result = running(f'check("use", {context})')
    assert (result.error.name, result.calls) == ("TypeError", ())
